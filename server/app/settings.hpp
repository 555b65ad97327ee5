#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/room.hpp"
#include "server/store/address.hpp"

namespace qiguan::app {

struct Settings {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;
  std::string data = "data";
  std::optional<store::Address> redis;
  std::optional<store::Address> mysql;
  std::string public_url;
  std::string web_dir;
  Ms heartbeat_ms = 5 * second_ms;
  rooms::Policy rooms;
  Ms lease_ms = 3 * second_ms;
  bool limits_enabled = true;
  std::int64_t max_rooms = 200'000;
  std::string log_level = "info";
  std::string smtp_url;
  std::string words_file;
};

std::vector<std::string_view> setting_keys();

// Sets one by its key, such as rooms.grace_ms, in any letter case. Throws std::invalid_argument with the key
// and the cause, but never a value that may hold a password.
void set(Settings& settings, std::string_view key, std::string_view value);

}  // namespace qiguan::app
