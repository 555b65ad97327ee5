#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "server/base/page.hpp"
#include "server/base/time.hpp"
#include "server/store/sql.hpp"

namespace qiguan::privacy {

// A login, or something said.
struct Activity {
  std::int64_t id = 0;
  Ms at = 0;
  std::string kind;  // "login" or "chat"
  std::string user_id;
  std::string name;  // as it was then
  std::string address;
  std::string place;  // of a chat; for a login, the type of its request
  std::string text;
};

// What is empty matches all.
struct ActivitySearch {
  std::string user_id;
  std::string address;
  std::string text;
  PageRequest page;
};

void add_activities(store::Sql& sql, std::span<const Activity> activities);
// Newest first. A page looks at a bounded number of entries, so it may be short or empty and still have a
// cursor.
Page<Activity> find_activities(store::Sql& sql, const ActivitySearch& search, Ms since);
// Some of them; says whether there may be more.
bool erase_activities_before(store::Sql& sql, Ms time);

}  // namespace qiguan::privacy
