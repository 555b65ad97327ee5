#pragma once

#include <string>

#include "server/delivery/presence.hpp"
#include "server/features/accounts/directory.hpp"
#include "server/rooms/rooms.hpp"
#include "server/rpc/account_hooks.hpp"

namespace qiguan::accounts {

// Keeps what this node knows of its users current: it carries a change of an account, wherever that was
// made, to their connections, their seat and the other features.
class AccountSync final : public rooms::Listener, private cluster::Membership::Listener {
 public:
  AccountSync(Loop& loop, Clock& clock, cluster::Bus& bus, cluster::Membership& membership,
              Directory& directory, rooms::Rooms& rooms, delivery::Presence& presence,
              const rpc::AccountHooks& hooks);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void on_resync(const rooms::Room& room) override;

 private:
  void on_settled() override;
  void take(const Account& account);
  Task<> follow(std::string user_id);
  Task<> reread(std::string user_id);
  Task<> reread_when_here(std::string user_id);
  Task<> review_all();

  Loop& loop_;
  Clock& clock_;
  cluster::Membership& membership_;
  Directory& directory_;
  rooms::Rooms& rooms_;
  delivery::Presence& presence_;
  const rpc::AccountHooks& hooks_;
  int reviews_due_ = 0;
};

}  // namespace qiguan::accounts
