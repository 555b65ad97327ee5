#include "server/protocol/computer_shapes.hpp"
#include "server/protocol/game_fields.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

int read_level(const Fields& fields, const char* name) {
  return static_cast<int>(fields.integer(name, bots::kWeakestLevel, bots::kStrongestLevel));
}

computer::Asker asker_of(const Call& call) {
  return {call.user().id, call.hall.site.limits_enabled ? call.session.caller().address : "",
          call.visitor->links.empty() ? nullptr : call.visitor};
}

Task<> add_bot(Call& call, std::string room_id, int level) {
  const rooms::RoomView room =
      co_await call.hall.computer.seating.add_bot(call.user().id, std::move(room_id), level);
  hand_over(call, *room);
}

Task<> play_bot(Call& call, Terms terms, std::optional<int> seat, int level) {
  const rooms::RoomView room =
      co_await call.hall.computer.seating.play(call.user(), std::move(terms), seat, level);
  hand_over(call, *room);
}

Task<> start_duel(Call& call, Terms terms, std::array<int, 2> levels) {
  co_await call.hall.computer.advisor.require_fair(call.user().id);  // it could start from their position
  computer::Asker asker = asker_of(call);
  const rooms::RoomView room =
      co_await call.hall.computer.duels.start(std::move(terms), levels, std::move(asker));
  hand_over(call, *room);
}

Task<> give_hint(Call& call, std::string room_id) {
  computer::Asker asker = asker_of(call);
  const computer::Hint hint = co_await call.hall.computer.advisor.hint(std::move(asker), std::move(room_id));
  call.reply.field("ply", hint.ply).field("analysis", [&] { write_analysis(call.reply, hint.evaluation); });
}

Task<> give_analysis(Call& call, bots::Situation situation, int effort, std::optional<int> lines) {
  computer::Asker asker = asker_of(call);
  const std::vector<computer::Evaluation> found = co_await call.hall.computer.advisor.analyse(
      std::move(asker), std::move(situation), effort, lines.value_or(1));
  const auto write = [&](const computer::Evaluation& line) { write_analysis(call.reply, line); };
  call.reply.field("analysis", [&] { write(found.front()); });
  if (lines) call.reply.objects("lines", found, write);
}

// Each of these three reads its game as the caller would, so a review is as private as what it is of.
Task<computer::Subject> battle_to_review(Call& call, std::string battle_id) {
  const store::BattleRecord battle = co_await replay_for(call, std::move(battle_id));
  co_return computer::subject_of(battle);
}

Task<computer::Subject> shared_battle_to_review(Call& call, std::string code) {
  const store::BattleRecord battle = co_await call.hall.replays.get_shared(std::move(code));
  co_return computer::subject_of(battle);
}

Task<computer::Subject> record_to_review(Call& call, library::GameId id) {
  const std::string viewer_id = call.user().id;
  const library::StoredGame game = co_await call.hall.database.read(
      [&](store::Sql& sql) { return library::load_game(sql, id, viewer_id); });
  co_return co_await call.hall.analyst.run([&] { return computer::subject_of(game); });
}

Task<computer::Subject> read_subject(Call& call, const Fields& fields) {
  if (int{fields.has("battle_id")} + int{fields.has("code")} + int{fields.has("record_id")} != 1)
    throw Refusal(Code::bad_request, "A review needs exactly one of battle_id, code and record_id.");
  if (fields.has("battle_id")) return battle_to_review(call, fields.text("battle_id"));
  if (fields.has("code")) return shared_battle_to_review(call, fields.text("code"));
  return record_to_review(call, read_record_id(fields));
}

Task<> give_review(Call& call, Task<computer::Subject> find_subject,
                   Task<computer::Review> (computer::Reviews::*ask)(computer::Subject, computer::Asker)) {
  computer::Asker asker = asker_of(call);
  const computer::Subject subject = co_await std::move(find_subject);
  co_await call.hall.computer.advisor.require_fair(call.user().id);
  const computer::Review review = co_await (call.hall.computer.reviews.*ask)(subject, std::move(asker));
  call.reply.field("review", [&] { write_review(call.reply, subject, review); });
}

}  // namespace

Task<> bot_add(Call& call, const Fields& fields) {
  return add_bot(call, fields.text("room_id"), read_level(fields, "level"));
}

Task<> bot_play(Call& call, const Fields& fields) {
  return play_bot(call, read_terms(fields), fields.optional_integer("seat", 0, 1),
                  read_level(fields, "level"));
}

Task<> bot_duel(Call& call, const Fields& fields) {
  const int level = read_level(fields, "level");
  const int opponent_level = fields.has("opponent_level") ? read_level(fields, "opponent_level") : level;
  return start_duel(call, read_terms(fields), {level, opponent_level});
}

Task<> bot_hint(Call& call, const Fields& fields) {
  return give_hint(call, fields.text("room_id"));
}

Task<> position_analyse(Call& call, const Fields& fields) {
  const Start start = read_start(fields);
  const auto effort = fields.optional_integer("effort", 1, computer::Advisor::kMostEffort);
  return give_analysis(
      call, {std::string(start.kind.name), start.rule, start.game->fen(), read_moves(fields, start.kind)},
      static_cast<int>(effort.value_or(computer::Advisor::kUsualEffort)),
      fields.optional_integer("lines", 1, computer::Advisor::kMostLines));
}

Task<> review_start(Call& call, const Fields& fields) {
  return give_review(call, read_subject(call, fields), &computer::Reviews::start);
}

Task<> review_get(Call& call, const Fields& fields) {
  return give_review(call, read_subject(call, fields), &computer::Reviews::get);
}

}  // namespace qiguan::protocol::requests
