#include "server/rpc/shapes.hpp"

#include "server/base/account.hpp"
#include "server/base/bot.hpp"
#include "server/base/declared_bot.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::rpc {

void write_terms(JsonWriter& out, const Terms& terms) {
  out.field("game", terms.game)
      .field("rule", terms.rule)
      .field("rated", rooms::is_rated(terms))
      .field("private", terms.is_private);
  if (!terms.opening.empty()) out.field("opening", terms.opening);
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

std::optional<std::string_view> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional<std::string_view>(text);
}

void write_user(JsonWriter& out, const User& user) {
  out.field("id", user.id).field("name", user.name);
  out.field("avatar", is_declared_bot(user) ? std::string_view("builtin:0") : user.avatar)
      .field("guest", user.guest);
  if (is_declared_bot(user)) out.field("declared_bot", true);
  if (is_bot(user)) out.field("bot", true).field("level", level_of_bot(user.id));
  if (is_deleted(user)) out.field("deleted", true);
}

void add_user(JsonWriter& out, std::string_view name, const User& user) {
  out.field(name, [&] { write_user(out, user); });
}

void write_guest_rights(JsonWriter& out, GuestRights rights) {
  out.field("guests", [&] { out.field("chat", rights.chat).field("watch", rights.watch); });
}

void write_outcome(JsonWriter& out, const game::Outcome& outcome, bool by_admin) {
  out.field("result", name_of(outcome.result)).field("reason", name_of(outcome.reason));
  if (by_admin) out.field("detail", "admin");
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

}  // namespace qiguan::rpc
