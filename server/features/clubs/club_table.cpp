#include "server/features/clubs/club_table.hpp"

#include <map>

#include <fmt/core.h>

#include "server/base/unicode.hpp"
#include "server/features/clubs/limits.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::clubs {
namespace {

const std::string select_clubs =
    "SELECT id, name, listed_as IS NOT NULL, notice, invite_key, members FROM clubs ";

std::vector<Club> read_clubs(std::vector<store::Row> rows) {
  std::vector<Club> clubs;
  clubs.reserve(rows.size());
  for (store::Row& row : rows)
    clubs.push_back({row.text(), row.text(), row.number() != 0, row.text(), row.text(), row.number()});
  return clubs;
}

// Folding can make a name many times as long.
std::string search_key(std::string_view name) {
  return std::string(first_characters(folded(name), kMaxNameCharacters));
}

store::Value listed_as(const Club& club) {
  return club.listed ? store::Value(search_key(club.name)) : store::Value();
}

void count_members(store::Sql& sql, const std::string& club_id, std::int64_t change) {
  sql.run("UPDATE clubs SET members = members + ? WHERE id = ?", {change, club_id});
}

}  // namespace

Club get_club(store::Sql& sql, const std::string& club_id) {
  std::vector<Club> found = read_clubs(sql.run(select_clubs + "WHERE id = ?" + sql.for_update(), {club_id}));
  if (found.empty()) throw no_such_club();
  return std::move(found[0]);
}

std::vector<Club> find_clubs(store::Sql& sql, std::string_view start, std::int64_t limit) {
  const std::string first = search_key(start);
  return read_clubs(
      sql.run(select_clubs + "WHERE listed_as >= ? AND listed_as < ? ORDER BY listed_as, id LIMIT ?",
              {first, first + "\U0010FFFF", limit}));
}

void add_club(store::Sql& sql, const Club& club, Ms now_ms) {
  sql.run(
      "INSERT INTO clubs (id, name, listed_as, notice, invite_key, members, created_at) "
      "VALUES (?, ?, ?, ?, ?, 0, ?)",
      {club.id, club.name, listed_as(club), club.notice, club.invite_key, now_ms});
}

void save_club(store::Sql& sql, const Club& club) {
  sql.run("UPDATE clubs SET name = ?, listed_as = ?, notice = ?, invite_key = ? WHERE id = ?",
          {club.name, listed_as(club), club.notice, club.invite_key, club.id});
}

void erase_club(store::Sql& sql, const std::string& club_id) {
  sql.run("DELETE FROM club_applications WHERE club_id = ?", {club_id});
  sql.run("DELETE FROM club_members WHERE club_id = ?", {club_id});
  sql.run("DELETE FROM clubs WHERE id = ?", {club_id});
}

void require_room_in(const Club& club, std::int64_t newcomers) {
  if (club.members + newcomers > kMaxMembers)
    throw Refusal(Code::forbidden, fmt::format("A club has {} members at most.", kMaxMembers), "club_full");
}

void add_member(store::Sql& sql, const std::string& club_id, const Member& member) {
  require_room_in(get_club(sql, club_id), 1);
  sql.run(
      "INSERT INTO club_members (club_id, user_id, role, pupil_name, kept, joined_at) "
      "VALUES (?, ?, ?, ?, ?, ?)",
      {club_id, member.user.id, std::string(name_of(member.role)), member.pupil_name,
       std::int64_t{member.kept}, member.joined_at});
  count_members(sql, club_id, 1);
}

void set_role(store::Sql& sql, const std::string& club_id, const std::string& user_id, Role role) {
  sql.run("UPDATE club_members SET role = ? WHERE club_id = ? AND user_id = ?",
          {std::string(name_of(role)), club_id, user_id});
}

void set_kept(store::Sql& sql, const std::string& club_id, const std::string& user_id, bool kept) {
  sql.run("UPDATE club_members SET kept = ? WHERE club_id = ? AND user_id = ?",
          {std::int64_t{kept}, club_id, user_id});
}

void erase_member(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  sql.run("DELETE FROM club_members WHERE club_id = ? AND user_id = ?", {club_id, user_id});
  count_members(sql, club_id, -1);
}

bool is_pupil(store::Sql& sql, const std::string& user_id) {
  return !sql.run("SELECT 1 FROM club_members WHERE user_id = ? AND role = 'pupil'", {user_id}).empty();
}

void add_application(store::Sql& sql, const std::string& club_id, const std::string& user_id, Ms now_ms) {
  sql.run("INSERT INTO club_applications (club_id, user_id, applied_at) VALUES (?, ?, ?)",
          {club_id, user_id, now_ms});
}

bool erase_application(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  if (!has_applied(sql, club_id, user_id)) return false;
  sql.run("DELETE FROM club_applications WHERE club_id = ? AND user_id = ?", {club_id, user_id});
  return true;
}

void erase_applications_of(store::Sql& sql, const std::string& user_id) {
  sql.run("DELETE FROM club_applications WHERE user_id = ?", {user_id});
}

bool has_applied(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  return !sql.run("SELECT 1 FROM club_applications WHERE club_id = ? AND user_id = ?" + sql.for_update(),
                  {club_id, user_id})
              .empty();
}

std::vector<User> applicants_to(store::Sql& sql, const std::string& club_id) {
  std::multimap<Ms, User> by_time;
  for (store::Row& row : sql.run("SELECT applied_at, id, name, avatar, guest FROM club_applications "
                                 "JOIN users ON id = user_id WHERE club_id = ?",
                                 {club_id})) {
    const Ms applied_at = row.number();
    by_time.emplace(applied_at, read_user(row));
  }
  std::vector<User> users;
  users.reserve(by_time.size());
  for (auto& entry : by_time) users.push_back(std::move(entry.second));
  return users;
}

std::vector<Club> clubs_applied_to(store::Sql& sql, const std::string& user_id) {
  return read_clubs(
      sql.run(select_clubs + "JOIN club_applications ON club_id = id WHERE user_id = ?", {user_id}));
}

}  // namespace qiguan::clubs
