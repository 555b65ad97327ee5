#include "server/features/friends/follow_table.hpp"

#include <algorithm>
#include <array>

#include "server/store/user_row.hpp"

namespace qiguan::friends {
namespace {

constexpr std::array<std::string_view, 4> kInviterNames{"anyone", "accounts", "followed", "nobody"};

}  // namespace

bool follows(store::Sql& sql, const std::string& user_id, const std::string& followed_id) {
  return !sql.run("SELECT 1 FROM follows WHERE user_id = ? AND followed_id = ?", {user_id, followed_id})
              .empty();
}

void set_following(store::Sql& sql, const std::string& user_id, const std::string& followed_id,
                   bool following) {
  sql.run(following ? "REPLACE INTO follows (user_id, followed_id) VALUES (?, ?)"
                    : "DELETE FROM follows WHERE user_id = ? AND followed_id = ?",
          {user_id, followed_id});
}

std::vector<Followed> followed_by(store::Sql& sql, const std::string& user_id) {
  std::vector<Followed> followed;
  for (store::Row& row :
       sql.run("SELECT id, name, avatar, guest, back.user_id IS NOT NULL FROM follows f "
               "JOIN users ON id = f.followed_id "
               "LEFT JOIN follows back ON back.user_id = f.followed_id AND back.followed_id = f.user_id "
               "LEFT JOIN blocks b ON b.user_id = f.followed_id AND b.blocked_id = f.user_id "
               "WHERE f.user_id = ? AND b.user_id IS NULL AND guest = 0",
               {user_id})) {
    followed.push_back({read_user(row), row.number() != 0});
  }
  return followed;
}

std::int64_t count_followed(store::Sql& sql, const std::string& user_id) {
  return sql.run("SELECT COUNT(*) FROM follows WHERE user_id = ?", {user_id}).at(0).number();
}

std::string_view name_of(Inviters inviters) {
  return kInviterNames.at(static_cast<std::size_t>(inviters));
}

std::optional<Inviters> inviters_named(std::string_view name) {
  const auto* const found = std::ranges::find(kInviterNames, name);
  if (found == kInviterNames.end()) return std::nullopt;
  return static_cast<Inviters>(found - kInviterNames.begin());
}

Inviters inviters_of(store::Sql& sql, const std::string& user_id) {
  const auto name =
      store::only_text(sql.run("SELECT invites_from FROM invite_settings WHERE user_id = ?", {user_id}));
  return inviters_named(name.value_or("")).value_or(Inviters::anyone);
}

void set_inviters(store::Sql& sql, const std::string& user_id, Inviters inviters) {
  sql.run("REPLACE INTO invite_settings (user_id, invites_from) VALUES (?, ?)",
          {user_id, std::string(name_of(inviters))});
}

void erase_friendships(store::Sql& sql, const std::string& user_id) {
  sql.run("DELETE FROM follows WHERE user_id = ?", {user_id});
  sql.run("DELETE FROM follows WHERE followed_id = ?", {user_id});
  sql.run("DELETE FROM invite_settings WHERE user_id = ?", {user_id});
}

}  // namespace qiguan::friends
