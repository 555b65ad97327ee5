#include "server/features/computer/search_pool.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "server/features/computer/asker.hpp"

namespace qiguan::computer {
namespace {

// A tenth of a normal thread's share. Lower still, and a busy machine would leave a thread that happens to
// hold one of the allocator's or Asio's locks standing for long.
constexpr int kNiceness = 10;
constexpr Ms kGlanceMs = 2;
// By errand: its share of the threads' time while the others want it too.
constexpr std::array<int, 3> kWeights{6, 1, 1};

// One core is left to the loop.
std::int64_t threads_for_cores() {
  return std::clamp<std::int64_t>(std::int64_t{std::thread::hardware_concurrency()} - 1, 1, 4);
}

// On Linux this holds for the calling thread alone, and for the programs that it starts.
void lower_own_priority() {
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + kNiceness);
}

}  // namespace

struct SearchPool::Job {
  Job(Errand kind, Question asked, std::stop_token called_off = {})
      : errand(kind), question(std::move(asked)), stop(std::move(called_off)) {}

  Errand errand;
  Question question;
  std::stop_token stop;
  std::string address;                // whose share it counts against, if any
  std::atomic<bool> dropped = false;  // the pool's answer is no longer wanted
  std::atomic<bool> crowded = false;
  Duration took{};
  // These two are the loop's alone.
  Resume<Evaluation> resume;
  std::optional<Alarm> overdue;

  void finish(std::exception_ptr error, Evaluation evaluation = {}) {
    overdue.reset();
    std::exchange(resume, nullptr)(std::move(error), std::move(evaluation));
  }

  void abandon() {
    dropped = true;
    overdue.reset();
    resume = nullptr;
  }

  Evaluation search_with(Engine& engine) {
    const auto started_at = std::chrono::steady_clock::now();
    Evaluation found = engine.answer(question, [&] {
      if (dropped || stop.stop_requested()) return true;
      const Ms allowed_ms = crowded ? std::min(kTurnMs, question.effort_ms) : question.effort_ms;
      return errand != Errand::review &&
             std::chrono::steady_clock::now() - started_at > std::chrono::milliseconds(allowed_ms);
    });
    took = std::chrono::steady_clock::now() - started_at;
    return found;
  }
};

struct SearchPool::Searcher {
  Searcher(Loop& loop, const ExternalEngine& external) : engine(external), thread(loop, "a searcher") {}

  Engine engine;
  bool busy = true;
  JobPtr job;
  Worker thread;  // last, so that it stops first
};

Refusal computer_busy() {
  return {Code::unavailable, "The computer is busy; try again shortly.", "computer_busy"};
}

SearchPool::SearchPool(Loop& loop, Clock& clock, const Options& options)
    : clock_(clock), glancer_(loop, "the bots' stand-in") {
  for (auto left = options.threads > 0 ? options.threads : threads_for_cores(); left > 0; --left) {
    Searcher& searcher = *searchers_.emplace_back(std::make_unique<Searcher>(loop, options.engine));
    searcher.thread.start(
        [&searcher] {
          lower_own_priority();
          searcher.engine.warm_up();
        },
        [this, &searcher](const std::exception_ptr&) {
          searcher.busy = false;
          dispatch();
        });
  }
}

SearchPool::~SearchPool() {
  for (const auto& searcher : searchers_) {
    if (searcher->job) searcher->job->abandon();
  }
  for (const auto& queue : waiting_) {
    for (const JobPtr& job : queue) job->abandon();
  }
}

Task<Evaluation> SearchPool::play(Question question, Ms patience_ms, std::stop_token stop,
                                  std::string address) {
  const auto job = std::make_shared<Job>(Errand::play, std::move(question), std::move(stop));
  job->address = std::move(address);
  return await(job, patience_ms);
}

Task<Evaluation> SearchPool::advise(Question question) {
  return await(std::make_shared<Job>(Errand::advice, std::move(question)), kAdviceWaitMs);
}

Task<Evaluation> SearchPool::review(Question question, std::stop_token stop) {
  return await(std::make_shared<Job>(Errand::review, std::move(question), std::move(stop)), std::nullopt);
}

void SearchPool::require_room_for_bot(const std::string& address) const {
  if (is_full(Errand::play, address)) throw computer_busy();
}

bool SearchPool::is_full(Errand errand, const std::string& address) const {
  if (errand == Errand::review) return false;
  const std::deque<JobPtr>& queue = waiting_[static_cast<std::size_t>(errand)];
  const std::size_t most = (errand == Errand::play ? kMaxWaitingMoves : kMaxWaitingAdvice) * threads();
  if (queue.size() >= most) return true;
  return !address.empty() &&
         std::cmp_greater_equal(std::ranges::count(queue, address, &Job::address), address_share_of(most));
}

Task<Evaluation> SearchPool::await(JobPtr job, std::optional<Ms> patience_ms) {
  if (job->errand == Errand::advice && is_full(job->errand)) throw computer_busy();
  if (is_full(job->errand, job->address)) drop_stopped_moves();
  co_return co_await suspend<Evaluation>([&](Resume<Evaluation> resume) {
    job->resume = std::move(resume);
    if (is_full(job->errand, job->address) || patience_ms == 0) return give_up(job);
    if (patience_ms) {
      job->overdue.emplace(clock_, [this, late = std::weak_ptr(job)] { give_up(late.lock()); });
      job->overdue->set_in(*patience_ms);
    }
    queue_of(job->errand).push_back(job);
    dispatch();
  });
}

void SearchPool::dispatch() {
  for (const auto& searcher : searchers_) {
    if (searcher->busy) continue;
    if (const JobPtr job = take_next()) run(*searcher, job);
  }
  for (const auto& searcher : searchers_) {
    if (!searcher->job) continue;
    searcher->job->crowded = !queue_of(Errand::play).empty() || !queue_of(Errand::advice).empty() ||
                             (searcher->job->errand == Errand::advice && !queue_of(Errand::review).empty());
  }
}

// From the errand that has used least, or the most urgent of equals. One that was idle has saved nothing up.
SearchPool::JobPtr SearchPool::take_next() {
  std::optional<std::size_t> next;
  for (std::size_t errand = 0; errand < waiting_.size(); ++errand) {
    used_[errand] = std::max(used_[errand], virtual_now_);
    if (!waiting_[errand].empty() && (!next || used_[errand] < used_[*next])) next = errand;
  }
  if (!next) return nullptr;
  virtual_now_ = used_[*next];
  JobPtr job = std::move(waiting_[*next].front());
  waiting_[*next].pop_front();
  return job;
}

// Time that nobody else wanted is free.
void SearchPool::charge(const Job& job) {
  if (std::ranges::all_of(waiting_, [](const auto& queue) { return queue.empty(); })) return;
  const auto errand = static_cast<std::size_t>(job.errand);
  used_[errand] += job.took / kWeights[errand];
}

void SearchPool::run(Searcher& searcher, const JobPtr& job) {
  searcher.busy = true;
  searcher.job = job;
  const auto found = std::make_shared<Evaluation>();
  searcher.thread.start(
      [&searcher, job, found] {
        if (job->stop.stop_requested()) throw Unavailable("the search was called off");
        *found = job->search_with(searcher.engine);
      },
      [this, &searcher, job, found](std::exception_ptr error) {
        searcher.busy = false;
        searcher.job = nullptr;
        charge(*job);
        // In this order, so that a review's next position is in the queue when the choice is made.
        if (!job->dropped) job->finish(std::move(error), std::move(*found));
        dispatch();
      });
}

// Or a player who keeps taking moves back could fill the queue.
void SearchPool::drop_stopped_moves() {
  const std::deque<JobPtr> moves = queue_of(Errand::play);
  for (const JobPtr& job : moves) {
    if (job->stop.stop_requested()) give_up(job);
  }
}

void SearchPool::give_up(const JobPtr& job) {
  job->dropped = true;
  std::erase(queue_of(job->errand), job);
  if (job->errand != Errand::play) return job->finish(std::make_exception_ptr(computer_busy()));

  Question glance = job->question;
  glance.effort_ms = kGlanceMs;
  const auto found = std::make_shared<Evaluation>();
  glancer_.start(
      [this, glance = std::move(glance), stop = job->stop, found] {
        if (stop.stop_requested()) throw Unavailable("the search was called off");
        *found = glance_engine_.answer(glance, nullptr);
      },
      [job, found](std::exception_ptr error) {
        if (job->resume) job->finish(std::move(error), std::move(*found));
      });
}

}  // namespace qiguan::computer
