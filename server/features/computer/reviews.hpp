#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "server/features/computer/asker.hpp"
#include "server/features/computer/search_pool.hpp"
#include "server/features/computer/subject.hpp"
#include "server/store/database.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::computer {

struct Review {
  enum class Status : std::uint8_t { none, running, done };
  Status status = Status::none;
  std::vector<Evaluation> positions;  // the first so many
};

// Reviews of whole games. Progress goes to the database, so any server can report it. The one at work holds a
// claim in the live store; once that lapses, whichever is asked next goes on from there. A review stops when
// its asker leaves or nobody polls it, and goes on in the same way. Callers see to who may read a subject.
// Tasks throw Refusal or Unavailable.
class Reviews {
 public:
  static constexpr std::size_t kMaxOfAUser = 2;
  static constexpr std::size_t kMaxForAThread = 8;
  static constexpr Ms kSaveEveryMs = kSecondMs;
  static constexpr Ms kClaimMs = 5 * kSecondMs;
  static constexpr Ms kUnpolledMs = 10 * kSecondMs;

  Reviews(Loop& loop, const Clock& clock, store::Database& database, store::LiveStore& live, SearchPool& pool,
          Ms effort_ms)
      : loop_(loop), clock_(clock), database_(database), live_(live), pool_(pool), effort_ms_(effort_ms) {}

  Task<Review> start(Subject subject, Asker asker);
  Task<Review> get(Subject subject, Asker asker);

 private:
  struct Run {
    Asker asker;
    Ms polled_at = 0;
    std::stop_source stop;  // once stopped, it holds no slot
  };

  Task<Review> look_up(const Subject& subject);
  Task<bool> is_claimed(const Subject& subject);
  bool is_wanted(const Run& run) const;
  std::optional<Refusal> objection_to_working(const Asker& asker) const;
  // Stops the unwanted reviews if they are in the way.
  std::optional<Refusal> find_slot(const Asker& asker);
  void begin(Subject subject, Asker asker, std::size_t first_ply);
  Task<> work(Subject subject, std::size_t first_ply);
  Task<> analyse(const Subject& subject, std::size_t first_ply, const Run& run);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  store::LiveStore& live_;
  SearchPool& pool_;
  Ms effort_ms_;
  std::map<std::string, Run> runs_;  // by the key of each subject that this server works on
};

}  // namespace qiguan::computer
