#pragma once

#include <deque>
#include <vector>

#include "tests/bench/load/client.hpp"
#include "tests/bench/load/script.hpp"

namespace qiguan::load {

// The watchers of one battle, each of whom must get every move in order.
class Audience {
 public:
  struct Counts {
    std::int64_t moves_heard = 0;
    std::int64_t chats_sent = 0;
    std::int64_t chats_heard = 0;
    std::int64_t replaced = 0;
  };

  Audience(Target& target, const Script& script, const std::string& room_id);

  void add(Action watching);
  // For a while, that many a second hang up and are replaced by new guests, and that many say something.
  void stir(Us duration, std::int64_t leavers_per_second, std::int64_t chats_per_second);
  bool all_have(int plies) const { return watchers_at_[plies] == std::ssize(watchers_); }

  const Counts& counts() const { return counts_; }
  // By move: the time from the first watcher's hearing it to the last one's.
  std::vector<Us> spreads() const;

 private:
  struct Watcher : Client {
    using Client::Client;
    int plies = -1;  // until it has joined
  };
  struct Arrivals {
    Us first = 0;
    Us last = 0;
  };

  void bring_in(Watcher& watcher, Action watching);
  void set_plies(Watcher& watcher, int plies);
  void on_event(Watcher& watcher, const Message& event);
  void at_random(Us duration, std::int64_t per_second, const std::function<void(Watcher&)>& act);

  Target& target_;
  const Script& script_;
  std::string in_room_;
  std::deque<Watcher> watchers_;
  std::vector<std::int64_t> watchers_at_;  // by the number of plies that they have
  std::vector<Arrivals> arrivals_;
  Counts counts_;
};

}  // namespace qiguan::load
