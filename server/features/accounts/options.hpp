#pragma once

#include <cstdint>
#include <string>

#include "server/base/time.hpp"
#include "server/integrations/mail.hpp"
#include "server/integrations/qq.hpp"

namespace qiguan::accounts {

struct Options {
  bool registration = true;
  bool needs_consent = false;  // to the site's terms or privacy policy
  std::string site_name;       // for mail; empty for the program's own
  Ms token_ms = 90 * kDayMs;
  Ms code_ms = 15 * kMinuteMs;
  Ms purge_every_ms = kHourMs;
  std::int64_t guests_per_address = 2'000;
  integrations::MailSettings mail;
  integrations::QqSettings qq;
};

}  // namespace qiguan::accounts
