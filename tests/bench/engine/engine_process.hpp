#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace qiguan::bench {

// A child process that is spoken to in lines. Talking throws if it exits or is silent for two minutes.
class EngineProcess {
 public:
  explicit EngineProcess(const std::string& command);
  EngineProcess(const EngineProcess&) = delete;
  ~EngineProcess();

  void tell(const std::string& lines);
  std::string read_line();
  // Sends the lines, and gives the answer up to and including the first line that starts with `last`.
  std::vector<std::string> ask(const std::string& lines, const std::string& last);
  // Of all its threads, so far.
  double cpu_seconds() const;

 private:
  std::string command_;
  pid_t pid_ = 0;
  int socket_ = -1;
  std::string unread_;
};

// A UCI engine that has been told to play xiangqi.
class UciProcess : public EngineProcess {
 public:
  explicit UciProcess(const std::string& command);
};

}  // namespace qiguan::bench
