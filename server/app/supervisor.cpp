#include "server/app/supervisor.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <vector>

#include <spdlog/spdlog.h>

#include "server/base/metrics.hpp"
#include "server/base/shared_memory.hpp"

namespace qiguan::app {
namespace {

class Supervisor {
 public:
  Supervisor(std::size_t workers, const Serve& serve)
      : serve_(serve), children_(workers), reports_(make_shared_with_children<Report>(workers)) {
    share_metrics(workers);
    std::signal(SIGCHLD, SIG_DFL);  // if it was inherited as ignored, no child could be waited for
    sigemptyset(&signals_);
    for (const int signal : {SIGINT, SIGTERM, SIGCHLD, kLookAtReports}) sigaddset(&signals_, signal);
    sigprocmask(SIG_BLOCK, &signals_, nullptr);
  }

  void run(const std::function<void()>& on_ready) {
    for (;;) {
      const Time next_start = start_due_children();
      const int signal = await_signal(next_start);
      if (signal == SIGINT || signal == SIGTERM) return stop(signal);
      while (const auto ended = reap()) note_end(ended->index, ended->cause);
      if (!serving_ && std::ranges::all_of(reports_, [](const Report& one) { return one.ready.load(); })) {
        serving_ = true;
        on_ready();
      }
    }
  }

 private:
  using Steady = std::chrono::steady_clock;
  using Time = Steady::time_point;

  static constexpr int kLookAtReports = SIGUSR1;
  static constexpr std::chrono::milliseconds kFirstPause{100};
  static constexpr std::chrono::milliseconds kLongestPause{5000};
  static constexpr std::chrono::seconds kSoundLife{10};  // after which a worker's end starts the pauses anew
  static constexpr std::chrono::seconds kTimeToStop{5};

  struct Child {
    pid_t pid = 0;  // 0 while it waits to start
    Time starts_at = Steady::now();
    std::chrono::milliseconds pause{0};
  };

  // Written by the child.
  struct Report {
    std::atomic<bool> ready;
    std::array<char, 1024> failure;
  };

  struct Ended {
    std::size_t index;
    std::string cause;
  };

  // Gives when to look again.
  Time start_due_children() {
    for (std::size_t index = 0; index < children_.size(); ++index) {
      if (children_[index].pid == 0 && children_[index].starts_at <= Steady::now()) start(index);
    }
    Time next = Steady::now() + std::chrono::hours(1);
    for (const Child& child : children_) {
      if (child.pid == 0) next = std::min(next, child.starts_at);
    }
    return next;
  }

  void start(std::size_t index) {
    const pid_t pid = fork();
    if (pid == 0) be_worker(index);
    if (pid < 0) return note_end(index, fmt::format("can't start a worker: {}", std::strerror(errno)));
    children_[index].pid = pid;
    if (serving_) ++metrics().worker_restarts;
  }

  [[noreturn]] void be_worker(std::size_t index) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != own_pid_) std::_Exit(EXIT_FAILURE);  // it died before that
    sigprocmask(SIG_UNBLOCK, &signals_, nullptr);
    use_metrics_of(index);
    Report& report = reports_[index];
    try {
      serve_([&] {
        report.ready = true;
        kill(own_pid_, kLookAtReports);
      });
    } catch (const std::exception& error) {
      std::string_view(error.what()).copy(report.failure.data(), report.failure.size() - 1);
      std::quick_exit(EXIT_FAILURE);
    }
    std::quick_exit(EXIT_SUCCESS);
  }

  // -1 if none came.
  int await_signal(Time until) const {
    const std::chrono::nanoseconds left = std::max(until - Steady::now(), {});
    const timespec timeout{left.count() / std::nano::den, left.count() % std::nano::den};
    return sigtimedwait(&signals_, nullptr, &timeout);
  }

  std::optional<Ended> reap() {
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
      const auto child = std::ranges::find(children_, pid, &Child::pid);
      if (child == children_.end()) continue;  // as process 1 of a container, we are left others' orphans
      child->pid = 0;
      const auto index = static_cast<std::size_t>(child - children_.begin());
      std::string cause = reports_[index].failure.data();
      if (cause.empty()) {
        cause = WIFSIGNALED(status) ? fmt::format("a worker was ended by signal {}", WTERMSIG(status))
                                    : fmt::format("a worker exited with status {}", WEXITSTATUS(status));
      }
      std::construct_at(&reports_[index]);
      clear_levels_of(index);
      return Ended{index, std::move(cause)};
    }
    return std::nullopt;
  }

  void note_end(std::size_t index, const std::string& cause) {
    if (!serving_) {
      stop(SIGKILL);
      throw std::runtime_error(cause);
    }
    Child& child = children_[index];
    const bool was_sound = Steady::now() - child.starts_at >= kSoundLife;
    child.pause = was_sound ? kFirstPause : std::clamp(2 * child.pause, kFirstPause, kLongestPause);
    child.starts_at = Steady::now() + child.pause;
    spdlog::warn("Worker {} starts again in {} ms: {}", index + 1, child.pause.count(), cause);
  }

  void stop(int signal) {
    for (const Child& child : children_) {
      if (child.pid != 0) kill(child.pid, signal);
    }
    const Time deadline = Steady::now() + kTimeToStop;
    while (std::ranges::any_of(children_, &Child::pid)) {
      if (reap()) continue;
      if (Steady::now() >= deadline) {
        if (signal != SIGKILL) stop(SIGKILL);
        return;
      }
      await_signal(deadline);
    }
  }

  const Serve& serve_;
  const pid_t own_pid_ = getpid();
  std::vector<Child> children_;
  std::span<Report> reports_;
  sigset_t signals_{};
  bool serving_ = false;
};

}  // namespace

void supervise(std::size_t workers, const Serve& serve, const std::function<void()>& on_ready) {
  Supervisor(workers, serve).run(on_ready);
}

}  // namespace qiguan::app
