#include "server/maintenance/findings.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace qiguan::maintenance {

std::string as_one_line(std::string text) {
  const auto is_control = [](unsigned char byte) { return byte < ' '; };
  std::ranges::replace_if(text, is_control, '?');
  return text;
}

void Findings::about(std::string topic, const std::function<void()>& look) {
  topic_ = std::move(topic);
  try {
    look();
  } catch (const std::exception& failure) {
    error(failure.what());
  }
}

void Findings::error(const std::string& text) {
  any_error_ = true;
  print("error", text);
}

void Findings::print(std::string_view level, const std::string& text) {
  out_ << fmt::format("{:<7} {}: {}\n", level, topic_, as_one_line(text)) << std::flush;
}

}  // namespace qiguan::maintenance
