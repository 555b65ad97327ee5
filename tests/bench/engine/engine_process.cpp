#include "tests/bench/engine/engine_process.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>
#include <stdexcept>

namespace qiguan::bench {

EngineProcess::EngineProcess(const std::string& command) : command_(command) {
  std::array<int, 2> ends{};
  pid_ = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? fork() : -1;
  if (pid_ < 0) {
    throw std::runtime_error("cannot start " + command);
  }
  if (pid_ == 0) {
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    execl("/bin/sh", "sh", "-c", ("exec " + command).c_str(), nullptr);
    _exit(1);
  }
  close(ends[1]);
  socket_ = ends[0];
}

EngineProcess::~EngineProcess() {
  close(socket_);
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void EngineProcess::tell(const std::string& lines) {
  const std::string text = lines + '\n';
  if (send(socket_, text.data(), text.size(), MSG_NOSIGNAL) < 0)
    throw std::runtime_error(command_ + " has exited");
}

std::vector<std::string> EngineProcess::ask(const std::string& lines, const std::string& last) {
  tell(lines);
  std::vector<std::string> answer;
  while (answer.empty() || !answer.back().starts_with(last)) answer.push_back(read_line());
  return answer;
}

std::string EngineProcess::read_line() {
  constexpr int kPatienceMs = 120'000;
  while (unread_.find('\n') == std::string::npos) {
    pollfd waiting{.fd = socket_, .events = POLLIN};
    std::array<char, 4096> buffer{};
    const ssize_t size =
        poll(&waiting, 1, kPatienceMs) == 1 ? read(socket_, buffer.data(), buffer.size()) : 0;
    if (size <= 0) throw std::runtime_error(command_ + " does not answer");
    unread_.append(buffer.data(), size);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

double EngineProcess::cpu_seconds() const {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(pid_, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    throw std::runtime_error("cannot read the CPU time of " + command_);
  }
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

UciProcess::UciProcess(const std::string& command) : EngineProcess(command) {
  ask("uci", "uciok");
  ask("setoption name UCI_Variant value xiangqi\nisready", "readyok");
}

}  // namespace qiguan::bench
