#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/refusal.hpp"
#include "server/base/worker.hpp"
#include "server/features/computer/engine.hpp"

namespace qiguan::computer {

// The low-priority threads that all searches run on. The queues belong to the loop, which therefore never
// waits for a lock that such a thread holds. Moves, advice and reviews share the threads' time by weighted
// fair queueing, so none of them can hold another still.
class SearchPool {
 public:
  // For each thread.
  static constexpr std::size_t kMaxWaitingMoves = 32;
  static constexpr std::size_t kMaxWaitingAdvice = 8;
  static constexpr Ms kAdviceWaitMs = 15 * kSecondMs;
  // A move or advice is cut short after this long while other moves or advice wait, and advice also
  // while a review does.
  static constexpr Ms kTurnMs = 300;

  SearchPool(Loop& loop, Clock& clock, const Options& options);
  ~SearchPool();

  // A bot's decision, which is not refused: if the pool is full, or has no answer within `patience_ms`, a
  // glance at normal priority answers instead. So it does if the address of the bot's opponent, which may be
  // empty, has its share of the queue. After a stop, the task may throw Unavailable.
  Task<Evaluation> play(Question question, Ms patience_ms, std::stop_token stop, std::string address = {});
  // Throws computer_busy() if the queue is full or too slow.
  Task<Evaluation> advise(Question question);
  // Waits for as long as it takes, and is never cut short. The caller bounds how many it asks at once.
  // After a stop, the task may throw Unavailable, and its answer is not to be kept.
  Task<Evaluation> review(Question question, std::stop_token stop = {});

  // Throws computer_busy() while it can't keep up with the bots that there are, or with those of that
  // address.
  void require_room_for_bot(const std::string& address = {}) const;
  std::size_t threads() const { return searchers_.size(); }

 private:
  enum class Errand : std::uint8_t { play, advice, review };  // the most urgent first
  struct Job;
  struct Searcher;
  using JobPtr = std::shared_ptr<Job>;
  using Duration = std::chrono::steady_clock::duration;

  Task<Evaluation> await(JobPtr job, std::optional<Ms> patience_ms);
  std::deque<JobPtr>& queue_of(Errand errand) { return waiting_[static_cast<std::size_t>(errand)]; }
  bool is_full(Errand errand, const std::string& address = {}) const;
  void dispatch();
  JobPtr take_next();
  void charge(const Job& job);
  void run(Searcher& searcher, const JobPtr& job);
  void drop_stopped_moves();
  void give_up(const JobPtr& job);

  Clock& clock_;
  std::array<std::deque<JobPtr>, 3> waiting_;  // by errand
  std::array<Duration, 3> used_{};             // by errand: its time on the threads, over its weight
  Duration virtual_now_{};                     // what the errand of the latest job had used
  std::vector<std::unique_ptr<Searcher>> searchers_;
  Engine glance_engine_;
  Worker glancer_;
};

Refusal computer_busy();

}  // namespace qiguan::computer
