#pragma once

#include <string>

#include "server/accounts/directory.hpp"
#include "server/lobby/seekers.hpp"

namespace qiguan::lobby {

// Keeps what this node knows of its visitors current: it carries a change of an account, wherever that was
// made, to their connections, their seat and their wish.
class Upkeep final : public rooms::Observer, private cluster::Membership::Listener {
 public:
  Upkeep(Loop& loop, Clock& clock, cluster::Bus& bus, cluster::Membership& membership,
         accounts::Directory& directory, rooms::Rooms& rooms, Presence& presence, Seekers& seekers);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;

 private:
  void on_settled() override;
  void take(const store::Account& account);
  Task<> follow(std::string user_id);
  Task<> reread(std::string user_id);
  Task<> reread_when_here(std::string user_id);
  Task<> review_all();

  Loop& loop_;
  Clock& clock_;
  cluster::Membership& membership_;
  accounts::Directory& directory_;
  rooms::Rooms& rooms_;
  Presence& presence_;
  Seekers& seekers_;
  int reviews_due_ = 0;
};

}  // namespace qiguan::lobby
