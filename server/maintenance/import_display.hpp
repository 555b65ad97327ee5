#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

namespace qiguan::maintenance {

// An import's problems go to standard error as they come, above a progress bar if that is a terminal.
class ImportDisplay {
 public:
  ImportDisplay();
  ImportDisplay(const ImportDisplay&) = delete;
  ImportDisplay& operator=(const ImportDisplay&) = delete;
  ~ImportDisplay() { clear(); }

  void expect_bytes(std::uintmax_t count) { expected_bytes_ += count; }
  void pass_bytes(std::size_t count) { passed_bytes_ += count; }
  std::size_t problems() const { return problems_; }

  void report(const std::string& file, const std::string& cause);
  // Of a game that was imported all the same; it counts as no problem.
  void warn(const std::string& file, const std::string& cause);
  void draw(std::size_t imported, std::size_t duplicates);
  void clear();

 private:
  void print(const std::string& line);

  bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point drawn_at_;
  std::uintmax_t expected_bytes_ = 0;
  std::uintmax_t passed_bytes_ = 0;
  std::size_t problems_ = 0;
};

}  // namespace qiguan::maintenance
