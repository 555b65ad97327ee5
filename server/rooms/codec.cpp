#include "server/rooms/codec.hpp"

#include <sstream>
#include <stdexcept>

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include "server/rooms/invariants.hpp"

namespace qiguan {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(User, id, name, avatar, guest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeControl, total_ms, increment_ms, move_ms, byoyomi_ms)
// With defaults, for the fields that older checkpoints lack.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Terms, game, rule, start_fen, clock, rated, is_private,
                                                keep_sides, undo, opening)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GuestRights, chat, watch)

namespace rooms {

NLOHMANN_JSON_SERIALIZE_ENUM(OfferKind, {{OfferKind::undo, "undo"}, {OfferKind::draw, "draw"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Offer, id, kind, seat)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Seat, user, ready, online, absent_since, lingering, quick,
                                                came)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fixture, tournament_id, round, board, battle_id, no_show_ms, delay_ms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ban, user_id, until)

namespace {

using nlohmann::json;

constexpr int kCheckpointFormat = 1;

template <class T>
json or_null(const std::optional<T>& value) {
  return value ? json(*value) : json(nullptr);
}

template <class T>
void read_optional(const json& stored, std::optional<T>& value) {
  if (!stored.is_null()) value = stored.get<T>();
}

json encode_side(const Side& side) {
  return {{"undos", side.undos},
          {"lag_ms", side.lag_ms},
          {"lag_spent_ms", side.lag_spent_ms},
          {"offer_failed_at", or_null(side.offer_failed_at)}};
}

Side decode_side(const json& stored) {
  Side side{stored.at("undos"), stored.at("lag_ms"), stored.at("lag_spent_ms")};
  read_optional(stored.at("offer_failed_at"), side.offer_failed_at);
  return side;
}

json encode_battle(const Battle& battle) {
  json plies = json::array();
  for (const Ply& ply : battle.plies) plies.push_back({ply.recorded(), ply.clocks_ms[0], ply.clocks_ms[1]});
  return {{"id", battle.id},
          {"players", battle.players},
          {"plies", std::move(plies)},
          {"clocks_ms", battle.clocks_ms},
          {"sides", json::array({encode_side(battle.sides[0]), encode_side(battle.sides[1])})},
          {"offer", or_null(battle.offer)},
          {"result", game::name_of(battle.outcome.result)},
          {"reason", game::name_of(battle.outcome.reason)},
          {"aborted_by_admin", battle.aborted_by_admin},
          {"offered_seq", battle.offered_seq},
          {"rewound_seq", battle.rewound_seq},
          {"started_at", battle.started_at},
          {"turn_started_at", battle.turn_started_at},
          {"ended_at", battle.ended_at},
          {"added_ms", battle.added_ms},
          {"paused_at", or_null(battle.paused_at)}};
}

Battle decode_battle(const json& stored, const Terms& terms) {
  Battle battle(stored.at("id"), stored.at("players").get<std::array<User, 2>>(), terms);
  for (const json& ply : stored.at("plies")) battle.restore_ply(ply.at(0), {ply.at(1), ply.at(2)});
  stored.at("clocks_ms").get_to(battle.clocks_ms);
  battle.sides = {decode_side(stored.at("sides").at(0)), decode_side(stored.at("sides").at(1))};
  read_optional(stored.at("offer"), battle.offer);
  battle.outcome = {game::result_named(stored.at("result").get<std::string>()).value(),
                    game::reason_named(stored.at("reason").get<std::string>()).value()};
  battle.aborted_by_admin = stored.value("aborted_by_admin", false);
  battle.offered_seq = stored.value("offered_seq", std::int64_t{0});
  battle.rewound_seq = stored.at("rewound_seq");
  battle.started_at = stored.at("started_at");
  battle.turn_started_at = stored.at("turn_started_at");
  battle.ended_at = stored.at("ended_at");
  battle.added_ms = stored.value("added_ms", Ms{0});
  read_optional(stored.value("paused_at", json()), battle.paused_at);
  return battle;
}

Room decode_checkpoint(const json& stored) {
  if (stored.at("format") > kCheckpointFormat) throw std::runtime_error("a newer version of qiguan wrote it");
  Room room;
  room.id = stored.at("id");
  room.epoch = stored.at("epoch");
  room.seq = stored.at("seq");
  room.status = status_named(stored.at("status").get<std::string>()).value();
  stored.at("terms").get_to(room.terms);
  require_known_game(room.terms);
  room.terms.rated = is_rated(room.terms);
  room.host_id = stored.at("host_id");
  for (const int seat : {0, 1}) read_optional(stored.at("seats").at(seat), room.seats[seat]);
  if (!stored.at("battle").is_null()) room.battle = decode_battle(stored.at("battle"), room.terms);
  read_optional(stored.value("fixture", json()), room.fixture);
  if (room.fixture && room.battle) room.battle->no_show_ms = room.fixture->no_show_ms;
  stored.at("bans").get_to(room.bans);
  stored.at("mutes").get_to(room.mutes);
  room.watchers_muted = stored.at("watchers_muted");
  room.admin_mutes = stored.value("admin_mutes", std::vector<std::string>());
  stored.at("guests").get_to(room.guests);
  room.arranged = stored.at("arranged");
  room.origin =
      origin_named(stored.value("origin", "")).value_or(room.arranged ? Origin::arranged : Origin::casual);
  room.filled_seq = stored.at("filled_seq");
  room.countdown_from = stored.at("countdown_from");
  room.changed_at = stored.at("changed_at");
  return room;
}

void require_invariants(const Room& room) {
  if (const auto broken = broken_invariant(room))
    throw std::runtime_error("it breaks an invariant: " + std::string(*broken));
}

void apply_logged_move(Room& room, const std::string& entry) {
  Moved moved;
  Ms at = 0;
  std::istringstream fields(entry);
  fields >> moved.move >> moved.total_left_ms >> moved.lag_ms >> moved.refunded_ms >> at;
  if (!fields || room.status != Status::battle || room.battle->game->objection_to_recorded(moved.move)) {
    throw std::runtime_error("the logged move \"" + entry + "\" does not fit");
  }
  apply(room, moved, at);
}

}  // namespace

std::string encode_checkpoint(const Room& room) {
  const json stored = {{"format", kCheckpointFormat},
                       {"id", room.id},
                       {"epoch", room.epoch},
                       {"seq", room.seq},
                       {"status", name_of(room.status)},
                       {"terms", room.terms},
                       {"origin", name_of(room.origin)},
                       {"fixture", or_null(room.fixture)},
                       {"host_id", room.host_id},
                       {"seats", json::array({or_null(room.seats[0]), or_null(room.seats[1])})},
                       {"battle", room.battle ? encode_battle(*room.battle) : json(nullptr)},
                       {"bans", room.bans},
                       {"mutes", room.mutes},
                       {"watchers_muted", room.watchers_muted},
                       {"admin_mutes", room.admin_mutes},
                       {"guests", room.guests},
                       {"arranged", room.arranged},
                       {"filled_seq", room.filled_seq},
                       {"countdown_from", room.countdown_from},
                       {"changed_at", room.changed_at}};
  return stored.dump();
}

std::string encode_move(const Moved& moved, Ms at) {
  return fmt::format(FMT_COMPILE("{}{} {} {} {} {}"), moved.move, moved.uncovered, moved.total_left_ms,
                     moved.lag_ms, moved.refunded_ms, at);
}

Room decode_room(std::string_view checkpoint, const std::vector<std::string>& moves) {
  try {
    Room room = decode_checkpoint(json::parse(checkpoint));
    require_invariants(room);  // which apply() relies on
    for (const std::string& entry : moves) apply_logged_move(room, entry);
    require_invariants(room);
    return room;
  } catch (const std::exception& error) {
    throw std::runtime_error(std::string("a room in the live store can't be read: ") + error.what());
  }
}

}  // namespace rooms
}  // namespace qiguan
