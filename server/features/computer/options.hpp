#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/base/time.hpp"

namespace qiguan::computer {

using UciOptions = std::vector<std::pair<std::string, std::string>>;

// From "Hash=64, Skill Level=10". Throws std::invalid_argument.
UciOptions parse_uci_options(std::string_view text);

struct ExternalEngine {
  std::string program;  // empty for none
  UciOptions options;
  Ms patience_ms = 5 * kSecondMs;  // for an answer, beyond the time that it was given
  Ms rest_ms = kMinuteMs;          // after a failure, until it is started again
};

// The operator's settings; config/qiguan.example.toml explains each.
struct Options {
  std::int64_t threads = 0;  // 0 goes by the number of cores
  Ms think_ms = 1500;
  Ms pace_ms = 1500;
  Ms review_ms = 300;
  std::int64_t duels = 4;
  ExternalEngine engine;
};

}  // namespace qiguan::computer
