#include "server/features/play/room_shapes.hpp"

#include <algorithm>

#include "server/rooms/clocks.hpp"
#include "server/rooms/deadlines.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::play {
namespace {

void write_room_terms(rpc::JsonWriter& out, const rooms::Room& room) {
  rpc::write_terms(out, room.terms);
  out.field("keep_sides", room.terms.keep_sides).field("undo", rooms::terms_allow_undo(room));
  if (!rooms::has_standard_start(room.terms)) out.field("start_fen", room.terms.start_fen);
}

void write_table(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment) {
  out.field("id", room.id).field("seq", room.seq).field("status", name_of(room.status));
  write_room_terms(out, room);
  out.field("origin", name_of(room.origin));
  if (const auto& fixture = room.fixture) {
    out.field("tournament", [&] {
      out.field("id", fixture->tournament_id).field("round", fixture->round).field("board", fixture->board);
      out.field("delayed", fixture->is_delayed());
    });
  }
  out.field("host_id", rpc::unless_empty(room.host_id)).field("watchers", moment.watchers);
  out.field("countdown_left_ms", countdown_left_ms(room, moment.policy, moment.now_ms));
  rpc::write_guest_rights(out.field("watchers_muted", room.watchers_muted), room.guests);
  const auto seat = [&](int number) {
    return rpc::object_or_null(room.seats[number], [&, number](const rooms::Seat& sitter) {
      out.field("user", [&] { rpc::write_user(out, sitter.user); });
      out.field("ready", sitter.ready).field("online", sitter.online);
      out.field("grace_left_ms", grace_left_ms(room, number, moment.policy, moment.now_ms));
    });
  };
  out.field("seats", std::array{seat(0), seat(1)});
}

std::optional<std::string> letter_or_null(char letter) {
  return letter ? std::optional(std::string(1, letter)) : std::nullopt;
}

// A covered capture is the captor's secret until the battle ends.
void write_uncovered(rpc::JsonWriter& out, const rooms::Battle& battle, std::string_view viewer_id) {
  const auto revealed = [](const rooms::Ply& ply) { return letter_or_null(ply.uncovered.revealed); };
  const auto captured = [&](const rooms::Ply& ply) {
    const bool known = battle.outcome.over() || battle.players[ply.seat].id == viewer_id;
    return letter_or_null(known ? ply.uncovered.captured : '\0');
  };
  out.field("revealed", battle.plies | std::views::transform(revealed));
  if (std::ranges::any_of(battle.plies, [&](const rooms::Ply& ply) { return captured(ply).has_value(); }))
    out.field("captured", battle.plies | std::views::transform(captured));
}

void write_battle(rpc::JsonWriter& out, const rooms::Room& room, Ms now_ms, std::string_view viewer_id) {
  const rooms::Battle& battle = *room.battle;
  out.field("id", battle.id).field("start_fen", room.terms.start_fen);
  rpc::write_players(out, battle.players);
  out.field("moves", battle.plies | std::views::transform(&rooms::Ply::move));
  out.field("notation", battle.plies | std::views::transform(&rooms::Ply::notation));
  if (rooms::has_chance(room.terms)) write_uncovered(out, battle, viewer_id);
  if (!room.terms.opening.empty())
    out.field("movers", battle.plies | std::views::transform(&rooms::Ply::seat));
  write_view(out, room, now_ms);
  if (battle.paused_at) out.field("paused", true);
  out.field("offer", rpc::object_or_null(battle.offer, [&](const rooms::Offer& offer) {
              out.field("id", offer.id).field("kind", name_of(offer.kind)).field("seat", offer.seat);
            }));
  out.field("undos_left", battle.sides | std::views::transform([&](const rooms::Side& side) {
                            if (!rooms::terms_allow_undo(room)) return std::optional(0);
                            return battle.has_bot() ? std::nullopt
                                                    : std::optional(rooms::kMaxUndos - side.undos);
                          }));
  rpc::write_outcome(out, battle.outcome, battle.aborted_by_admin);
}

void add_listed_battle(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment) {
  // Whichever list has come by the room.
  if (room.fixture && room.fixture->is_delayed()) {
    out.field("battle", nullptr);
    return;
  }
  out.field("battle", rpc::object_or_null(room.battle, [&](const rooms::Battle& battle) {
              out.field("id", battle.id).field("fen", battle.game->fen());
              out.field("turn", battle.turn()).field("ply", battle.plies.size());
              out.field("clocks_ms", clocks_at(battle, moment.now_ms));
              if (battle.game->sides_swapped()) out.field("swapped", true);
              if (!battle.plies.empty()) out.field("last_move", battle.plies.back().move);
            }));
}

}  // namespace

void write_marks(rpc::JsonWriter& out, const game::Game& game) {
  if (const auto line = game.winning_line(); !line.empty()) out.field("line", line);
  if (game.sides_swapped()) out.field("swapped", true);
  if (const auto prompt = game.prompt()) {
    out.field("prompt", [&] {
      out.field("task", prompt->task).field("stone", prompt->stone);
      if (prompt->count > 0) out.field("count", prompt->count).field("offered", prompt->offered);
    });
  }
  const auto warnings = game.warnings();
  if (warnings.empty()) return;
  out.objects("warnings", warnings, [&](const game::Warning& warning) {
    out.field("move", warning.move).field("reason", name_of(warning.reason)).field("points", warning.points);
  });
}

void write_view(rpc::JsonWriter& out, const rooms::Room& room, Ms now_ms) {
  const rooms::Battle& battle = *room.battle;
  const game::Game& game = *battle.game;
  out.field("fen", game.fen()).field("turn", game.turn()).field("check", game.in_check());
  out.field("clocks_ms", clocks_at(battle, now_ms));
  out.field("move_left_ms", move_left_ms(battle, room.terms.clock, now_ms));
  out.field("legal", battle.outcome.over() ? std::vector<std::string>() : game.legal());
  if (const auto forbidden = game.forbidden(); !forbidden.empty()) out.field("forbidden", forbidden);
  write_marks(out, game);
}

void write_lean_view(rpc::JsonWriter& out, const rooms::Room& room, Ms now_ms) {
  const rooms::Battle& battle = *room.battle;
  const game::Game& game = *battle.game;
  const std::array<Ms, 2> clocks = clocks_at(battle, now_ms);
  out.field("times_ms", std::array{clocks[0], clocks[1], move_left_ms(battle, room.terms.clock, now_ms)});
  if (game.turn() == battle.plies.back().seat) out.field("again", true);
  if (game.in_check()) out.field("check", true);
  if (const auto forbidden = game.forbidden(); !forbidden.empty()) out.field("forbidden", forbidden);
  write_marks(out, game);
}

void write_room(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment,
                std::string_view viewer_id) {
  write_table(out, room, moment);
  if (room.shows_battle()) {
    out.field("battle", [&] { write_battle(out, room, moment.now_ms, viewer_id); });
  } else {
    out.field("battle", nullptr);
  }
}

void write_listed_room(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment) {
  write_table(out, room, moment);
  add_listed_battle(out, room, moment);
}

void write_lobby_room(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment) {
  write_room_terms(out.field("id", room.id), room);
  out.field("watchers", moment.watchers);
  const auto seat = [&](int number) {
    return rpc::object_or_null(room.seats[number],
                               [&](const rooms::Seat& sitter) { rpc::add_user(out, "user", sitter.user); });
  };
  out.field("seats", std::array{seat(0), seat(1)});
  add_listed_battle(out, room, moment);
}

}  // namespace qiguan::play
