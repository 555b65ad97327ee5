#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/features/accounts/options.hpp"
#include "server/features/computer/options.hpp"
#include "server/features/library/options.hpp"
#include "server/features/replays/options.hpp"
#include "server/features/site/options.hpp"
#include "server/net/listener.hpp"
#include "server/rooms/room.hpp"
#include "server/rpc/options.hpp"
#include "server/store/address.hpp"

namespace qiguan::app {

struct Settings {
  net::ListenOptions listen;
  std::size_t workers = 1;
  std::string data = "data";
  std::optional<store::Address> redis;
  std::optional<store::Address> mysql;
  std::string web_dir;
  std::string time_zone;  // empty for the system's
  site::Options site;
  site::BackupSchedule backup;
  Ms keep_activity_ms = 0;
  rooms::Policy rooms;
  Ms invite_ms = 2 * kMinuteMs;
  Ms lease_ms = 3 * kSecondMs;
  std::int64_t wait_replicas = 0;
  std::int64_t max_rooms = 200'000;
  rpc::Options rpc;
  accounts::Options accounts;
  replays::Options archive;
  library::Options library;
  std::string log_level = "info";
  std::string words_file;
  computer::Options computer;
};

std::vector<std::string_view> setting_keys();

// Sets one by its key, such as rooms.grace_ms, in any letter case. Throws std::invalid_argument with the key
// and the cause, but never a value that may hold a password.
void set(Settings& settings, std::string_view key, std::string_view value);

}  // namespace qiguan::app
