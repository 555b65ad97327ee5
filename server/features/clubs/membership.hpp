#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/store/sql.hpp"

// Who belongs to which club: what other features may ask.

namespace qiguan::clubs {

// A pupil is an account that the club made and manages. Each role may do all that those before it may.
enum class Role : std::uint8_t { pupil, member, manager, owner };

std::string_view name_of(Role role);
std::optional<Role> role_named(std::string_view name);

struct Member {
  User user;
  Role role = Role::member;
  std::string pupil_name;  // as in the manager's list; empty for other roles
  bool kept = false;       // see Affiliation
  Ms joined_at = 0;
};

struct Membership {
  std::string club_id;
  std::string club_name;
  Role role = Role::member;
};

std::optional<Role> role_in(store::Sql& sql, const std::string& club_id, const std::string& user_id);
// These two throw Refusal: `not_found` where there is no such club, else `forbidden`.
Role require_member(store::Sql& sql, const std::string& club_id, const std::string& user_id);
Role require_manager(store::Sql& sql, const std::string& club_id, const std::string& user_id);

std::optional<Member> find_member(store::Sql& sql, const std::string& club_id, const std::string& user_id);
// All of them, in the order in which they joined. See limits.hpp for how many that can be.
std::vector<Member> members_of(store::Sql& sql, const std::string& club_id);
std::vector<std::string> ids_of(const std::vector<Member>& members);
// The oldest club first.
std::vector<Membership> clubs_of(store::Sql& sql, const std::string& user_id);

Refusal no_such_club();

}  // namespace qiguan::clubs
