#include "server/protocol/shapes.hpp"

#include "server/rooms/clocks.hpp"
#include "server/rooms/deadlines.hpp"
#include "server/store/account_table.hpp"

namespace qiguan::protocol {
namespace {

void write_terms(JsonWriter& out, const Terms& terms) {
  out.field("game", terms.game)
      .field("rule", terms.rule)
      .field("rated", rooms::is_rated(terms))
      .field("private", terms.is_private);
  out.field("clock", [&] {
    const TimeControl& clock = terms.clock;
    out.field("total_ms", clock.total_ms);
    if (clock.increment_ms > 0) out.field("increment_ms", clock.increment_ms);
    if (clock.move_ms > 0) out.field("move_ms", clock.move_ms);
    if (clock.byoyomi_ms > 0) out.field("byoyomi_ms", clock.byoyomi_ms);
  });
}

void write_players(JsonWriter& out, const std::array<User, 2>& players) {
  out.objects("players", players, [&](const User& player) { write_user(out, player); });
}

void write_table(JsonWriter& out, const rooms::Room& room, const Moment& moment) {
  out.field("id", room.id).field("seq", room.seq).field("status", name_of(room.status));
  write_terms(out, room.terms);
  out.field("keep_sides", room.terms.keep_sides).field("undo", room.terms.undo);
  out.field("origin", name_of(room.origin));
  if (!rooms::has_standard_start(room.terms)) out.field("start_fen", room.terms.start_fen);
  out.field("host_id", unless_empty(room.host_id)).field("watchers", moment.watchers);
  out.field("countdown_left_ms", countdown_left_ms(room, moment.policy, moment.now_ms));
  write_guest_rights(out.field("watchers_muted", room.watchers_muted), room.guests);
  const auto seat = [&](int number) {
    return object_or_null(room.seats[number], [&, number](const rooms::Seat& sitter) {
      out.field("user", [&] { write_user(out, sitter.user); });
      out.field("ready", sitter.ready).field("online", sitter.online);
      out.field("grace_left_ms", grace_left_ms(room, number, moment.policy, moment.now_ms));
    });
  };
  out.field("seats", std::array{seat(0), seat(1)});
}

void write_battle(JsonWriter& out, const rooms::Room& room, Ms now_ms) {
  const rooms::Battle& battle = *room.battle;
  out.field("id", battle.id).field("start_fen", room.terms.start_fen);
  write_players(out, battle.players);
  out.field("moves", battle.plies | std::views::transform(&rooms::Ply::move));
  out.field("notation", battle.plies | std::views::transform(&rooms::Ply::notation));
  write_view(out, room, now_ms);
  out.field("offer", object_or_null(battle.offer, [&](const rooms::Offer& offer) {
              out.field("id", offer.id).field("kind", name_of(offer.kind)).field("seat", offer.seat);
            }));
  out.field("undos_left", battle.sides | std::views::transform([&](const rooms::Side& side) {
                            if (!room.terms.undo) return std::optional(0);
                            return battle.has_bot() ? std::nullopt
                                                    : std::optional(rooms::kMaxUndos - side.undos);
                          }));
  write_outcome(out, battle.outcome, battle.aborted_by_admin);
}

}  // namespace

std::optional<std::string_view> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional<std::string_view>(text);
}

bool is_deleted(const User& user) {
  return user.guest && user.name == store::kDeletedName;
}

void write_user(JsonWriter& out, const User& user) {
  out.field("id", user.id).field("name", user.name).field("avatar", user.avatar).field("guest", user.guest);
  if (is_bot(user)) out.field("bot", true).field("level", level_of_bot(user.id));
  if (is_deleted(user)) out.field("deleted", true);
}

void write_chat(JsonWriter& out, const chat::Message& message) {
  out.field("user", [&] { write_user(out, message.user); }).field("text", message.text);
  out.field("phrase", unless_empty(message.phrase))
      .field("channel", name_of(message.channel))
      .field("at", message.at);
}

void write_guest_rights(JsonWriter& out, GuestRights rights) {
  out.field("guests", [&] { out.field("chat", rights.chat).field("watch", rights.watch); });
}

void write_ratings(JsonWriter& out, const store::BattleHead& battle) {
  if (!battle.ratings) {
    out.field("ratings", nullptr);
    return;
  }
  out.objects("ratings", *battle.ratings, [&](const store::RatingChange& seat) {
    out.field("rating", seat.points).field("change", seat.change);
  });
}

void write_outcome(JsonWriter& out, const game::Outcome& outcome, bool by_admin) {
  out.field("result", name_of(outcome.result)).field("reason", name_of(outcome.reason));
  if (by_admin) out.field("detail", "admin");
}

void write_marks(JsonWriter& out, const game::Game& game) {
  if (const auto line = game.winning_line(); !line.empty()) out.field("line", line);
  const auto warnings = game.warnings();
  if (warnings.empty()) return;
  out.objects("warnings", warnings, [&](const game::Warning& warning) {
    out.field("move", warning.move).field("reason", name_of(warning.reason)).field("points", warning.points);
  });
}

void write_view(JsonWriter& out, const rooms::Room& room, Ms now_ms) {
  const rooms::Battle& battle = *room.battle;
  const game::Game& game = *battle.line;
  out.field("fen", game.fen()).field("turn", game.turn()).field("check", game.in_check());
  out.field("clocks_ms", clocks_at(battle, now_ms));
  out.field("move_left_ms", move_left_ms(battle, room.terms.clock, now_ms));
  out.field("legal", battle.outcome.over() ? std::vector<std::string>() : game.legal());
  if (const auto forbidden = game.forbidden(); !forbidden.empty()) out.field("forbidden", forbidden);
  write_marks(out, game);
}

void write_room(JsonWriter& out, const rooms::Room& room, const Moment& moment) {
  write_table(out, room, moment);
  if (room.shows_battle()) {
    out.field("battle", [&] { write_battle(out, room, moment.now_ms); });
  } else {
    out.field("battle", nullptr);
  }
}

void write_listed_room(JsonWriter& out, const rooms::Room& room, const Moment& moment) {
  write_table(out, room, moment);
  out.field("battle", object_or_null(room.battle, [&](const rooms::Battle& battle) {
              out.field("id", battle.id).field("fen", battle.line->fen());
              out.field("turn", battle.turn()).field("ply", battle.plies.size());
            }));
}

void write_listed_replay(JsonWriter& out, const store::BattleHead& head) {
  out.field("battle_id", head.id);
  write_terms(out, head.terms);
  write_players(out, head.players);
  write_outcome(out, head.outcome, head.aborted_by_admin);
  write_ratings(out, head);
  out.field("start_fen", head.terms.start_fen).field("plies", head.plies).field("ended_at", head.ended_at);
}

void write_replay(JsonWriter& out, const store::BattleRecord& battle) {
  write_listed_replay(out, battle.head);
  std::size_t ply = 0;
  rooms::Line game(battle.head.terms);
  out.objects("snapshots", battle.snapshots, [&](const store::Snapshot& snapshot) {
    out.field("ply", ply++).field("move", snapshot.move).field("notation", snapshot.notation);
    out.field("wxf", game->names(snapshot.move).wxf)
        .field("fen", snapshot.fen)
        .field("clocks_ms", snapshot.clocks_ms);
    game->play(snapshot.move);
    if (game->in_check()) out.field("check", true);
  });
  if (const auto line = game->winning_line(); !line.empty()) out.field("line", line);
}

void write_error(JsonWriter& out, const Refusal& refusal) {
  out.field("error", [&] {
    out.field("code", name_of(refusal.code));
    if (!refusal.detail.empty()) out.field("detail", refusal.detail);
    out.field("message", refusal.message);
    if (!refusal.points.empty()) out.field("points", refusal.points);
    if (refusal.until != 0) out.field("until", refusal.until).field("reason", unless_empty(refusal.reason));
  });
}

void write_cursor(JsonWriter& out, const std::string& next_cursor) {
  out.field("cursor", unless_empty(next_cursor));
}

}  // namespace qiguan::protocol
