#include "server/accounts/names.hpp"
#include "server/protocol/game_fields.hpp"
#include "server/protocol/requests.hpp"
#include "server/ratings/standings.hpp"

namespace qiguan::protocol::requests {
namespace {

void write_standing(JsonWriter& out, const store::Standing& standing) {
  const store::Stats& stats = standing.stats;
  out.field("rating", stats.points())
      .field("wins", stats.wins)
      .field("losses", stats.losses)
      .field("draws", stats.draws);
  out.field("rank", standing.rank).field("title", ratings::title_of(standing));
}

Task<bool> is_online(Call& call, std::string user_id) {
  if (call.hall.presence.is_here(user_id)) co_return true;
  try {
    const std::optional<lobby::Sighting> sighting = co_await call.hall.online.find(std::move(user_id));
    co_return sighting.has_value();
  } catch (const Unavailable&) {
    co_return false;  // the rest of a profile is in the database
  }
}

Task<> show_user(Call& call, std::string user_id) {
  const bool online = co_await is_online(call, user_id);
  co_await call.hall.archiver.flush_results_of(user_id);
  const auto standings =
      co_await call.hall.database.read([&](store::Sql& sql) { return ratings::standings_of(sql, user_id); });
  JsonWriter& out = call.reply;
  out.field("user", [&] { write_user(out, standings.begin()->second.user); });
  out.field("online", online).field("stats", [&] {
    for (const auto& entry : standings) out.field(entry.first, [&] { write_standing(out, entry.second); });
  });
}

Task<> show_leaderboard(Call& call, std::string game, PageRequest page) {
  co_await call.hall.archiver.flush_results_of(call.user().id);
  const auto found =
      co_await call.hall.database.read([&](store::Sql& sql) { return leaderboard(sql, game, page); });
  call.reply.objects("entries", found.items, [&](const store::Standing& standing) {
    write_standing(call.reply.field("user", [&] { write_user(call.reply, standing.user); }), standing);
  });
  write_cursor(call.reply, found.next_cursor);
}

Task<> edit_profile(Call& call, Task<> (accounts::Profiles::*edit)(std::string, std::string),
                    std::string value) {
  co_await (call.hall.profiles.*edit)(call.user().id, std::move(value));
  reply_with_user(call);
}

}  // namespace

Task<> user_get(Call& call, const Fields& fields) {
  return show_user(call, fields.text("user_id"));
}

Task<> user_rename(Call& call, const Fields& fields) {
  return edit_profile(call, &accounts::Profiles::rename,
                      accounts::checked_name(fields.text("name", net::kMaxMessageBytes), call.hall.words));
}

Task<> user_avatar(Call& call, const Fields& fields) {
  const std::string avatar = fields.text("avatar");
  for (std::uint32_t number = 0; number < accounts::kBuiltinAvatars; ++number) {
    if (avatar == accounts::builtin_avatar(number))
      return edit_profile(call, &accounts::Profiles::set_avatar, avatar);
  }
  throw fields.must_be("avatar",
                       "from builtin:0 to " + accounts::builtin_avatar(accounts::kBuiltinAvatars - 1));
}

Task<> user_block(Call& call, const Fields& fields) {
  return in_turn([&call, other_id = fields.text("user_id"), blocked = fields.flag("blocked")] {
    return call.hall.profiles.set_blocked(call.user().id, other_id, blocked);
  });
}

Task<> leaderboard_get(Call& call, const Fields& fields) {
  return show_leaderboard(call, std::string(read_game(fields).name), fields.page());
}

}  // namespace qiguan::protocol::requests
