#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace qiguan::computer {

// A program that is spoken to in lines. It blocks, so it is not for the loop. Failures throw
// std::runtime_error.
class ChildProcess {
 public:
  static constexpr std::size_t kMaxLineBytes = 64 << 10;
  static constexpr std::size_t kMaxErrorBytes = 1 << 10;

  // A path, or a name to look up in PATH. No shell sees it.
  explicit ChildProcess(std::string program);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Kills it, and whatever it started.
  ~ChildProcess();

  void write_line(const std::string& line) const;
  // Nothing if no whole line came in that time.
  std::optional<std::string> read_line(std::chrono::milliseconds wait);
  // The end of what it has written to standard error since the last call.
  std::string take_error_text();

 private:
  void read_errors();

  pid_t pid_ = 0;
  int socket_ = -1;
  int error_socket_ = -1;  // until the program closes it
  std::string unread_;
  std::string error_text_;
};

}  // namespace qiguan::computer
