#pragma once

#include <deque>

#include "tests/bench/load/table.hpp"

namespace qiguan::load {

// The people of a site who don't play. Each sends what the browser client would.
class Site {
 public:
  explicit Site(Target& target) : target_(target) {}

  void add_idler(Us quiet_us, Action entered);
  void add_visitor(Us quiet_us, const Action& following);
  // Who watches that table's battles, one after another.
  void add_watcher(Table& table, Us quiet_us, const Action& watching);
  // From now on, at random times but this far apart on average, a visitor of the lobby leaves the site and
  // another arrives; and one opens a table, waits in vain, and goes back.
  void stir(Us between_arrivals, Us between_tables, Us wait_at_table);

 private:
  struct Visitor : Client {
    using Client::Client;
    bool in_lobby = false;
  };
  struct Watcher : Client {
    using Client::Client;
    std::string room_id;  // empty between two rooms
    int plies = 0;
  };

  void return_to_lobby(Visitor& visitor, const Action& following = {});
  void keep_listing_tournaments(Visitor& visitor, Us at);
  void host_table(Visitor& visitor, Us wait_us);
  void every(Us mean_us, const std::function<void(Visitor&)>& act);

  Target& target_;
  std::deque<Client> idlers_;
  std::deque<Visitor> visitors_;
  std::deque<Watcher> watchers_;
};

}  // namespace qiguan::load
