#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/features/clubs/membership.hpp"

// Whatever writes here needs a transaction, which begins with get_club().

namespace qiguan::clubs {

struct Club {
  std::string id;
  std::string name;
  bool listed = false;  // whether a search finds it
  std::string notice;
  std::string invite_key;
  std::int64_t members = 0;
};

// In a transaction it holds the club. Throws Refusal where there is none.
Club get_club(store::Sql& sql, const std::string& club_id);
// The first listed clubs whose names begin so.
std::vector<Club> find_clubs(store::Sql& sql, std::string_view start, std::int64_t limit);
void add_club(store::Sql& sql, const Club& club, Ms now_ms);
// All but its count of members, which the functions below keep.
void save_club(store::Sql& sql, const Club& club);
void erase_club(store::Sql& sql, const std::string& club_id);

// These two throw Refusal if the club would be too full.
void require_room_in(const Club& club, std::int64_t newcomers);
void add_member(store::Sql& sql, const std::string& club_id, const Member& member);
void set_role(store::Sql& sql, const std::string& club_id, const std::string& user_id, Role role);
void set_kept(store::Sql& sql, const std::string& club_id, const std::string& user_id, bool kept);
// Of one who is a member.
void erase_member(store::Sql& sql, const std::string& club_id, const std::string& user_id);
bool is_pupil(store::Sql& sql, const std::string& user_id);

void add_application(store::Sql& sql, const std::string& club_id, const std::string& user_id, Ms now_ms);
// Says whether there was one.
bool erase_application(store::Sql& sql, const std::string& club_id, const std::string& user_id);
void erase_applications_of(store::Sql& sql, const std::string& user_id);
bool has_applied(store::Sql& sql, const std::string& club_id, const std::string& user_id);
// Who has waited longest comes first.
std::vector<User> applicants_to(store::Sql& sql, const std::string& club_id);
std::vector<Club> clubs_applied_to(store::Sql& sql, const std::string& user_id);

}  // namespace qiguan::clubs
