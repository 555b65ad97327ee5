#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace qiguan::bench {

// A UCI engine that has been told to play xiangqi, as a child process.
class UciProcess {
 public:
  explicit UciProcess(const std::string& command);
  UciProcess(const UciProcess&) = delete;
  ~UciProcess();

  // Sends the lines, and gives the answer up to and including the first line that starts with `last`. Throws
  // if the engine exits or is silent for two minutes.
  std::vector<std::string> ask(const std::string& lines, const std::string& last);
  // Of all its threads, so far.
  double cpu_seconds() const;

 private:
  std::string read_line();

  std::string command_;
  pid_t pid_ = 0;
  int socket_ = -1;
  std::string unread_;
};

}  // namespace qiguan::bench
