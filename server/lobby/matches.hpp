#pragma once

#include <functional>
#include <set>
#include <string>

#include "server/lobby/lobby.hpp"
#include "server/lobby/matchmaker.hpp"

namespace qiguan::lobby {

// Takes users into the matchmaker's queues and from there to their seats. A queue lasts as long as a
// connection of its user, and so needs no store.
class Matches final : public rooms::Observer {
 public:
  Matches(Loop& loop, Clock& clock, store::Database& database, rooms::Rooms& rooms, Lobby& lobby,
          const Presence& presence);
  void on_found(std::function<void(const rooms::Room&)> tell) { tell_found_ = std::move(tell); }

  // Throws Refusal or Unavailable.
  Task<> join(User user, Terms terms);
  void leave(const std::string& user_id);
  bool is_seeking(const std::string& user_id) const { return matchmaker_.has(user_id); }

  void on_event(const rooms::Room& room, const rooms::Event& event) override;

 private:
  void enqueue_if_free(Seeker seeker);
  Task<> seat(Seeker first, Seeker second);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  rooms::Rooms& rooms_;
  Lobby& lobby_;
  const Presence& presence_;
  Matchmaker matchmaker_;
  std::set<std::string> being_seated_;  // who goes back into the queue if their seating fails
  std::function<void(const rooms::Room&)> tell_found_;
};

}  // namespace qiguan::lobby
