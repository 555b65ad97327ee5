#pragma once

#include <ctime>
#include <string_view>

#include "server/base/time.hpp"

// The site's time zone, for the dates that people read. Like the system's, it holds for the whole process.

namespace qiguan {

// Whether it is an IANA name, such as Asia/Shanghai.
bool is_time_zone(std::string_view name);
// Takes such a name, before any thread starts. Until then the zone is the system's.
void set_site_time_zone(std::string_view name);
bool site_time_is_utc();

// The date and time of day at the site.
std::tm site_time(Ms at);

}  // namespace qiguan
