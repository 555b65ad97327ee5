#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "server/computer/search_pool.hpp"
#include "server/computer/subject.hpp"
#include "server/store/database.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::computer {

struct Review {
  enum class Status : std::uint8_t { none, running, done };
  Status status = Status::none;
  std::vector<Evaluation> positions;  // the first so many
};

// Reviews of whole games. Progress goes to the database, so any server can report it. The one at work holds a
// claim in the live store; once that lapses, whichever is asked next goes on from there. Callers see to who
// may read a subject. Tasks throw Refusal or Unavailable.
class Reviews {
 public:
  static constexpr std::size_t kMaxOfAUser = 2;
  static constexpr std::size_t kMaxForAThread = 8;
  static constexpr Ms kSaveEveryMs = kSecondMs;
  static constexpr Ms kClaimMs = 5 * kSecondMs;

  Reviews(Loop& loop, const Clock& clock, store::Database& database, store::LiveStore& live, SearchPool& pool,
          Ms effort_ms)
      : loop_(loop), clock_(clock), database_(database), live_(live), pool_(pool), effort_ms_(effort_ms) {}

  Task<Review> start(Subject subject, std::string user_id);
  Task<Review> get(Subject subject, std::string user_id);

 private:
  Task<Review> look_up(const Subject& subject);
  Task<bool> is_claimed(const Subject& subject);
  std::optional<Refusal> objection_to_working(const std::string& user_id) const;
  void begin(Subject subject, std::string user_id, std::size_t first_ply);
  Task<> work(Subject subject, std::size_t first_ply);
  Task<> analyse(const Subject& subject, std::size_t first_ply);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  store::LiveStore& live_;
  SearchPool& pool_;
  Ms effort_ms_;
  std::map<std::string, std::string> askers_;  // by the key of each subject that this server works on
};

}  // namespace qiguan::computer
