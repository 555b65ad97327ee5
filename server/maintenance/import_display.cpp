#include "server/maintenance/import_display.hpp"

#include <unistd.h>

#include <iostream>
#include <utility>

#include <fmt/core.h>

#include "server/maintenance/findings.hpp"

namespace qiguan::maintenance {

ImportDisplay::ImportDisplay() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ImportDisplay::report(const std::string& file, const std::string& cause) {
  ++problems_;
  print(file + ": " + cause);
}

void ImportDisplay::warn(const std::string& file, const std::string& cause) {
  print(file + ": warning: " + cause);
}

void ImportDisplay::print(const std::string& line) {
  clear();
  std::cerr << as_one_line(line) + '\n';
}

void ImportDisplay::draw(std::size_t imported, std::size_t duplicates) {
  constexpr std::size_t kWidth = 20;
  constexpr std::chrono::milliseconds kBetweenDraws{100};
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || (drawn_ && now < drawn_at_ + kBetweenDraws)) return;
  const std::size_t percent = passed_bytes_ >= expected_bytes_ ? 100 : passed_bytes_ * 100 / expected_bytes_;
  std::cerr << fmt::format("\r[{:<{}}] {:3}%  {} imported, {} duplicates, {} failed",
                           std::string(percent * kWidth / 100, '#'), kWidth, percent, imported, duplicates,
                           problems_);
  drawn_ = true;
  drawn_at_ = now;
}

void ImportDisplay::clear() {
  if (std::exchange(drawn_, false)) std::cerr << "\r\033[K";
}

}  // namespace qiguan::maintenance
