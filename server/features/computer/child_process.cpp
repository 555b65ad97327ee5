#include "server/features/computer/child_process.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace qiguan::computer {
namespace {

// Gives an errno, or 0. The child has a process group of its own, and none of the server's sockets.
int spawn_on_socket(pid_t& pid, std::string& program, int socket, int error_socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, error_socket, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const std::array<char*, 2> arguments{program.data(), nullptr};
  const int error = posix_spawnp(&pid, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

ChildProcess::ChildProcess(std::string program) {
  std::array<int, 2> ends{-1, -1};
  std::array<int, 2> error_ends{-1, -1};
  const bool paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 &&
                      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, error_ends.data()) == 0;
  const int error = paired ? spawn_on_socket(pid_, program, ends[1], error_ends[1]) : errno;
  close(ends[1]);
  close(error_ends[1]);
  socket_ = ends[0];
  error_socket_ = error_ends[0];
  if (error == 0) return;
  close(socket_);
  close(error_socket_);
  throw std::system_error(error, std::generic_category(), "it can't be started");
}

ChildProcess::~ChildProcess() {
  close(socket_);
  close(error_socket_);
  kill(-pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void ChildProcess::write_line(const std::string& line) const {
  const std::string text = line + '\n';
  // The socket's buffer holds the longest game, so only a program that has stopped reading fills it.
  if (send(socket_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT) != std::ssize(text))
    throw std::runtime_error("it has exited or stopped reading");
}

std::optional<std::string> ChildProcess::read_line(std::chrono::milliseconds wait) {
  if (unread_.find('\n') == std::string::npos) {
    if (unread_.size() > kMaxLineBytes) throw std::runtime_error("it wrote a line of over 64 KiB");
    std::array<pollfd, 2> waiting{
        {{.fd = socket_, .events = POLLIN}, {.fd = error_socket_, .events = POLLIN}}};
    poll(waiting.data(), waiting.size(), static_cast<int>(wait.count()));
    if (waiting[1].revents != 0) read_errors();
    if (waiting[0].revents == 0) return std::nullopt;
    std::array<char, 4096> buffer{};
    const ssize_t size = read(socket_, buffer.data(), buffer.size());
    if (size <= 0) throw std::runtime_error("it has exited");
    unread_.append(buffer.data(), size);
  }
  const std::size_t end = unread_.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

std::string ChildProcess::take_error_text() {
  read_errors();
  return std::exchange(error_text_, {});
}

void ChildProcess::read_errors() {
  std::array<char, 4096> buffer{};
  const ssize_t size = recv(error_socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size == 0) close(std::exchange(error_socket_, -1));
  if (size <= 0) return;
  error_text_.append(buffer.data(), size);
  if (error_text_.size() > kMaxErrorBytes) error_text_.erase(0, error_text_.size() - kMaxErrorBytes);
}

}  // namespace qiguan::computer
