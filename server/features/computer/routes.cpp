#include "server/features/computer/module.hpp"
#include "server/features/computer/shapes.hpp"
#include "server/features/library/module.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::computer {
namespace {

int read_level(const Fields& fields, const char* name) {
  return static_cast<int>(fields.integer(name, bots::kWeakestLevel, bots::kStrongestLevel));
}

Asker asker_of(const rpc::Options& site, const Caller& caller) {
  return {caller.user().id, site.limits_enabled ? caller.address() : "",
          caller.online->links.empty() ? nullptr : caller.online};
}

// A bot's move is the engine's advice too.
Task<> require_unrelated_start(BattleGuard& guard, const Caller& caller, Terms terms) {
  if (rooms::has_standard_start(terms)) co_return;
  bots::Situation start{terms.game, terms.rule, terms.start_fen};
  co_await guard.require_unrelated(caller.address(), std::move(start));
}

struct AddBot {
  std::string room_id;
  int level = 0;
};

AddBot parse_add(const Fields& fields) {
  return {fields.text("room_id"), read_level(fields, "level")};
}

Task<> add_bot(const rpc::Options& site, rooms::Rooms& rooms, BattleGuard& guard, BotSeating& seating,
               const play::Broadcaster& broadcaster, Caller& caller, const AddBot& request,
               JsonWriter& reply) {
  const rooms::RoomView table = co_await rooms.look(request.room_id);
  co_await require_unrelated_start(guard, caller, table->terms);
  Asker host = asker_of(site, caller);
  const rooms::RoomView room = co_await seating.add_bot(std::move(host), request.room_id, request.level);
  broadcaster.hand_over(*room, caller, reply);
}

struct PlayBot {
  Terms terms;
  std::optional<int> seat;
  int level = 0;
};

PlayBot parse_play(const Fields& fields) {
  return {rpc::read_terms(fields), fields.optional_integer("seat", 0, 1), read_level(fields, "level")};
}

Task<> play_bot(const rpc::Options& site, BattleGuard& guard, BotSeating& seating,
                const play::Broadcaster& broadcaster, Caller& caller, const PlayBot& request,
                JsonWriter& reply) {
  co_await require_unrelated_start(guard, caller, request.terms);
  const Asker asker = asker_of(site, caller);
  const rooms::RoomView room =
      co_await seating.play(caller.user(), asker.address, request.terms, request.seat, request.level);
  broadcaster.hand_over(*room, caller, reply);
}

struct StartDuel {
  Terms terms;
  std::array<int, 2> levels{};
};

StartDuel parse_duel(const Fields& fields) {
  const int level = read_level(fields, "level");
  const int opponent_level = fields.has("opponent_level") ? read_level(fields, "opponent_level") : level;
  return {rpc::read_terms(fields), {level, opponent_level}};
}

Task<> start_duel(const rpc::Options& site, BattleGuard& guard, Advisor& advisor, Duels& duels,
                  const play::Broadcaster& broadcaster, Caller& caller, const StartDuel& request,
                  JsonWriter& reply) {
  co_await advisor.require_fair(caller.user().id);  // it could start from their position
  co_await require_unrelated_start(guard, caller, request.terms);
  Asker asker = asker_of(site, caller);
  const rooms::RoomView room = co_await duels.start(request.terms, request.levels, std::move(asker));
  broadcaster.hand_over(*room, caller, reply);
}

Task<> give_hint(const rpc::Options& site, BattleGuard& guard, Advisor& advisor, Caller& caller,
                 const std::string& room_id, JsonWriter& reply) {
  Asker asker = asker_of(site, caller);
  const Hint hint = co_await advisor.hint(std::move(asker), room_id);
  co_await guard.require_unrelated(caller.address(), hint.situation);
  reply.field("ply", hint.ply).field("analysis", [&] { write_analysis(reply, hint.evaluation); });
}

struct AnalysePosition {
  bots::Situation situation;
  Ms effort_ms = 0;
  std::optional<int> lines;
};

Ms read_effort_ms(const Fields& fields) {
  const auto effort = fields.optional_integer("effort", 1, std::ssize(Advisor::kEffortsMs));
  return fields.optional_integer("think_ms", Advisor::kEffortsMs.front(), Advisor::kMostEffortMs)
      .value_or(effort ? Advisor::kEffortsMs.at(*effort - 1) : Advisor::kUsualEffortMs);
}

AnalysePosition parse_analyse(const Fields& fields) {
  const rpc::Start start = rpc::read_start(fields);
  bots::Situation situation{std::string(start.kind.name), start.rule, start.game->fen(),
                            rpc::read_moves(fields, start.kind)};
  situation.opening = start.opening;
  return {std::move(situation), read_effort_ms(fields),
          fields.optional_integer("lines", 1, Advisor::kMostLines)};
}

Task<> give_analysis(const rpc::Options& site, BattleGuard& guard, Advisor& advisor, Caller& caller,
                     const AnalysePosition& request, JsonWriter& reply) {
  Asker asker = asker_of(site, caller);
  const std::vector<Evaluation> found = co_await advisor.analyse(
      std::move(asker), request.situation, request.effort_ms, request.lines.value_or(1));
  // Afterwards, as the battle may have come to this position meanwhile.
  co_await guard.require_unrelated(caller.address(), request.situation);
  const auto write = [&](const Evaluation& line) { write_analysis(reply, line); };
  reply.field("analysis", [&] { write(found.front()); });
  if (request.lines) reply.objects("lines", found, write);
}

template <Task<Review> (Reviews::*Ask)(Subject, Asker)>
Task<> give_review(const rpc::Options& site, BattleGuard& guard, Subjects& subjects, Advisor& advisor,
                   Reviews& reviews, Caller& caller, const Subjects::Source& source, JsonWriter& reply) {
  Asker asker = asker_of(site, caller);
  const Subject subject = co_await subjects.find(source, caller.user());
  co_await advisor.require_fair(caller.user().id);
  // What is stored already was started before the battle came near it.
  if constexpr (Ask == &Reviews::start) co_await guard.require_unrelated(caller.address(), subject.game);
  const Review review = co_await (reviews.*Ask)(subject, std::move(asker));
  reply.field("review", [&] { write_review(reply, subject, review); });
}

}  // namespace

Subjects::Source read_source(const Fields& fields) {
  if (int{fields.has("battle_id")} + int{fields.has("code")} + int{fields.has("record_id")} != 1)
    throw Refusal(Code::bad_request, "A review needs exactly one of battle_id, code and record_id.");
  if (fields.has("battle_id")) return Subjects::BattleId{fields.text("battle_id")};
  if (fields.has("code")) return Subjects::ShareCode{fields.text("code")};
  return library::read_record_id(fields);
}

void Module::install_routes(Registry& registry) {
  registry.route({"bot.add", Access::user}, parse_add, add_bot, site_, rooms_, guard_, seating_,
                 broadcaster_);
  registry.route({"bot.play", Access::user}, parse_play, play_bot, site_, guard_, seating_, broadcaster_);
  registry.route({"bot.duel", Access::user}, parse_duel, start_duel, site_, guard_, advisor_, duels_,
                 broadcaster_);
  registry.route({"bot.hint", Access::user, Order::concurrent}, rpc::text_field("room_id"), give_hint, site_,
                 guard_, advisor_);
  registry.route({"position.analyse", Access::user, Order::concurrent}, parse_analyse, give_analysis, site_,
                 guard_, advisor_);
  registry.route({"review.start", Access::user, Order::concurrent}, read_source, give_review<&Reviews::start>,
                 site_, guard_, subjects_, advisor_, reviews_);
  registry.route({"review.get", Access::user, Order::concurrent}, read_source, give_review<&Reviews::get>,
                 site_, guard_, subjects_, advisor_, reviews_);
}

}  // namespace qiguan::computer
