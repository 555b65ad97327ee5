#pragma once

#include "server/features/friends/friends.hpp"
#include "server/features/lobby/module.hpp"

namespace qiguan::friends {

// Finding and following people, and each user's choice of who may invite them.
class Module {
 public:
  Module(store::Database& database, delivery::Online& online, lobby::Module& lobby)
      : database_(database), friends_(database, online, lobby.online_list) {
    lobby.invites.screen_with(std::bind_front(&Friends::screen_invite, &friends_));
  }

  void install(Registry& registry) {
    install_routes(registry);
    registry.on_account_erased(erase_friendships);
    registry.export_with_account(
        {"follows", {"followed_id"}, "FROM follows WHERE user_id = ? ORDER BY followed_id"});
    registry.export_with_account(
        {"invite_setting", {"invites_from"}, "FROM invite_settings WHERE user_id = ?"});
  }

 private:
  void install_routes(Registry& registry);

  store::Database& database_;
  Friends friends_;
};

}  // namespace qiguan::friends
