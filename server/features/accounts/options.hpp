#pragma once

#include <cstdint>

#include "server/base/time.hpp"
#include "server/integrations/mail.hpp"
#include "server/integrations/qq.hpp"

namespace qiguan::accounts {

struct Options {
  bool registration = true;
  Ms token_ms = 90 * kDayMs;
  Ms code_ms = 15 * kMinuteMs;
  Ms purge_every_ms = kHourMs;
  std::int64_t guests_per_address = 2'000;
  integrations::MailSettings mail;
  integrations::QqSettings qq;
};

}  // namespace qiguan::accounts
