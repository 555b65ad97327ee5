#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/terms.hpp"

namespace qiguan::lobby {

struct Seeker {
  std::string user_id;
  Terms terms;
  std::int64_t points = 0;
  std::int64_t side_balance = 0;  // above 0 after more battles in seat 0
  Ms since = 0;
};

// A queue for each game, rule, clock and kind of play, which pairs those whose ratings are near enough for
// how long they have waited.
class Matchmaker {
 public:
  static constexpr std::int64_t kFirstReach = 200;  // rating points
  static constexpr std::int64_t kReachASecond = 50;

  struct Options {
    std::function<bool(const std::string& user_id, const std::string& other_id)> may_meet;
    // Gets them by seat; both have left the queue.
    std::function<void(const Seeker& first, const Seeker& second)> on_pair;
  };

  Matchmaker(Clock& clock, Options options);

  // A user is in one queue at a time; this moves them.
  void add(Seeker seeker);
  void remove(const std::string& user_id);
  bool has(const std::string& user_id) const { return places_.contains(user_id); }
  // The ids of those in one queue who have waited longest.
  std::vector<std::string> longest_waiting(const Terms& terms, std::size_t limit) const;

 private:
  using QueueKey = std::tuple<std::string, std::string, std::string, bool, Ms, Ms, Ms, Ms>;
  using Queue = std::multimap<std::int64_t, Seeker>;  // by points

  static QueueKey key_of(const Terms& terms);
  void try_to_pair(const std::string& user_id);
  void try_all();

  const Clock& clock_;
  Options options_;
  std::map<QueueKey, Queue> queues_;
  std::unordered_map<std::string, Queue::iterator> places_;
  Alarm next_round_;
};

}  // namespace qiguan::lobby
