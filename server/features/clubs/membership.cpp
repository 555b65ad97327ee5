#include "server/features/clubs/membership.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "server/store/user_row.hpp"

namespace qiguan::clubs {
namespace {

constexpr std::array<std::string_view, 4> kRoleNames{"pupil", "member", "manager", "owner"};

constexpr const char* kSelectMembers =
    "SELECT id, name, avatar, guest, role, pupil_name, kept, joined_at FROM club_members "
    "JOIN users ON id = user_id WHERE club_id = ?";

Role read_role(store::Row& row) {
  return role_named(row.text()).value_or(Role::member);
}

Member read_member(store::Row& row) {
  return {read_user(row), read_role(row), row.text(), row.number() != 0, row.number()};
}

}  // namespace

std::string_view name_of(Role role) {
  return kRoleNames.at(static_cast<std::size_t>(role));
}

std::optional<Role> role_named(std::string_view name) {
  const auto found = std::ranges::find(kRoleNames, name);
  if (found == kRoleNames.end()) return std::nullopt;
  return static_cast<Role>(found - kRoleNames.begin());
}

Refusal no_such_club() {
  return {Code::not_found, "There is no such club."};
}

std::optional<Role> role_in(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  auto rows = sql.run("SELECT role FROM club_members WHERE club_id = ? AND user_id = ?" + sql.for_update(),
                      {club_id, user_id});
  if (rows.empty()) return std::nullopt;
  return read_role(rows[0]);
}

Role require_member(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  if (const std::optional<Role> role = role_in(sql, club_id, user_id)) return *role;
  if (sql.run("SELECT 1 FROM clubs WHERE id = ?", {club_id}).empty()) throw no_such_club();
  throw Refusal(Code::forbidden, "That is for the club's members.", "members_only");
}

Role require_manager(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  const Role role = require_member(sql, club_id, user_id);
  if (role < Role::manager)
    throw Refusal(Code::forbidden, "That is for the club's managers.", "managers_only");
  return role;
}

std::optional<Member> find_member(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  auto rows =
      sql.run(std::string(kSelectMembers) + " AND user_id = ?" + sql.for_update(), {club_id, user_id});
  if (rows.empty()) return std::nullopt;
  return read_member(rows[0]);
}

std::vector<Member> members_of(store::Sql& sql, const std::string& club_id) {
  std::vector<Member> members;
  for (store::Row& row : sql.run(kSelectMembers, {club_id})) members.push_back(read_member(row));
  std::ranges::sort(members, {},
                    [](const Member& member) { return std::tie(member.joined_at, member.user.id); });
  return members;
}

std::vector<std::string> ids_of(const std::vector<Member>& members) {
  std::vector<std::string> user_ids(members.size());
  std::ranges::transform(members, user_ids.begin(), [](const Member& member) { return member.user.id; });
  return user_ids;
}

std::vector<Membership> clubs_of(store::Sql& sql, const std::string& user_id) {
  std::vector<Membership> memberships;
  for (store::Row& row :
       sql.run("SELECT id, name, role FROM club_members JOIN clubs ON id = club_id WHERE user_id = ?",
               {user_id})) {
    memberships.push_back({row.text(), row.text(), read_role(row)});
  }
  std::ranges::sort(memberships, {}, &Membership::club_id);
  return memberships;
}

}  // namespace qiguan::clubs
