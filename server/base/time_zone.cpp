#include "server/base/time_zone.hpp"

#include <unicode/timezone.h>

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/chrono.h>

namespace qiguan {
namespace {

std::unique_ptr<icu::TimeZone>& site_zone() {
  static std::unique_ptr<icu::TimeZone> zone(icu::TimeZone::detectHostTimeZone());
  return zone;
}

}  // namespace

bool is_time_zone(std::string_view name) {
  // ICU has more names of three letters, which mislead: its CST is Chicago.
  constexpr auto kShortNames = std::to_array<std::string_view>(
      {"CET", "EET", "EST", "GMT", "HST", "MET", "MST", "PRC", "ROC", "ROK", "UCT", "UTC", "WET"});
  if (name.size() == 3 && std::ranges::find(kShortNames, name) == kShortNames.end()) return false;
  icu::UnicodeString canonical;
  UBool listed = 0;
  UErrorCode status = U_ZERO_ERROR;
  icu::TimeZone::getCanonicalID(icu::UnicodeString::fromUTF8(name), canonical, listed, status);
  return listed != 0;
}

void set_site_time_zone(std::string_view name) {
  site_zone().reset(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name)));
}

bool site_time_is_utc() {
  return site_zone()->getRawOffset() == 0 && site_zone()->useDaylightTime() == 0;
}

std::tm site_time(Ms at) {
  std::int32_t standard_ms = 0;
  std::int32_t summer_ms = 0;
  UErrorCode status = U_ZERO_ERROR;
  site_zone()->getOffset(static_cast<UDate>(at), 0, standard_ms, summer_ms, status);
  return fmt::gmtime((at + standard_ms + summer_ms) / kSecondMs);
}

}  // namespace qiguan
