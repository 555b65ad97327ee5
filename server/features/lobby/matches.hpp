#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "server/features/lobby/matchmaker.hpp"
#include "server/features/lobby/quick_join.hpp"
#include "server/features/lobby/seekers.hpp"

namespace qiguan::lobby {

// On the leader: takes requests from their roster into the matchmaker, and has the node of one of each pair
// seat them. The roster has the last word, so nothing is lost with the leader, and two leaders at once do no
// harm. One whom the queue has no opponent for is seated with someone who waits in quick join.
class Matches final : public rooms::Listener {
 public:
  Matches(Loop& loop, Clock& clock, store::LiveStore& live, cluster::Bus& bus,
          const cluster::Membership& membership, rooms::Rooms& rooms, play::Seating& seating,
          Seekers& seekers, QuickJoin& quick_join);
  // Hears of each user who was seated from the queue.
  using TellFound = std::function<void(const rooms::Room&, const std::string& user_id)>;
  void on_found(TellFound tell) { tell_found_ = std::move(tell); }
  // On a room's owner: tells the leader of a table where someone from quick join waits.
  void on_event(const rooms::Room& room, const rooms::Event& event) override;

 private:
  struct Known {
    MatchRequest request;
    std::string node;
    Ms since = 0;
  };

  bool may_meet(const std::string& user_id, const std::string& other_id) const;
  Task<> read(std::vector<std::string> user_ids);
  Task<> read_and_fill_tables(std::vector<std::string> user_ids);
  Task<> read_all();
  // The requests that follow that user's. Gives the user to go on after; none at the end.
  Task<std::string> read_some(std::string after);
  void enqueue(const std::string& user_id);
  void forget(const std::string& user_id);
  Task<> seat(std::vector<std::string> user_ids);
  Task<> try_to_seat(std::vector<std::string> user_ids);
  Task<> open_room(MatchRequest first, MatchRequest second);
  Task<> fill_tables(Terms terms);
  Task<> seat_at_table(std::string user_id);
  void drop_request(const std::string& user_id);

  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  cluster::Bus& bus_;
  const cluster::Membership& membership_;
  rooms::Rooms& rooms_;
  play::Seating& seating_;
  QuickJoin& quick_join_;
  Matchmaker matchmaker_;
  std::map<std::string, Known> known_;
  std::set<std::string> being_seated_;
  TellFound tell_found_;
  Alarm next_reading_;
};

}  // namespace qiguan::lobby
