#pragma once

#include <string>
#include <vector>

#include "server/cluster/membership.hpp"
#include "server/features/accounts/module.hpp"
#include "server/features/clubs/clubs.hpp"

namespace qiguan::clubs {

// All that a pupil needs to log in. The password is known only here.
struct LoginCard {
  User user;
  std::string name;  // as in the manager's list
  std::string account;
  std::string password;
};

// A request by one who says that they manage the club.
struct ManagerCall {
  std::string club_id;
  std::string manager_id;
  std::string address;
};

// The accounts that a club makes and manages. A task for several pupils refuses before it changes any, unless
// a store fails or one of them is seated. Tasks throw Refusal or Unavailable.
class Pupils {
 public:
  Pupils(const Clock& clock, store::Database& database, cluster::Membership& nodes,
         accounts::Module& accounts, Clubs& clubs, bool registration_open);

  // The names have passed checked_name().
  Task<std::vector<LoginCard>> add(ManagerCall call, std::vector<std::string> names, bool kept);
  // New passwords, which end their logins.
  Task<std::vector<LoginCard>> renew_cards(ManagerCall call, std::vector<std::string> user_ids);
  // One who is kept leaves all other clubs.
  Task<> keep(ManagerCall call, std::vector<std::string> user_ids, bool kept);
  Task<> release(ManagerCall call, std::vector<std::string> user_ids);
  Task<> erase(ManagerCall call, std::vector<std::string> user_ids);

 private:
  Task<> require_own_pupils(const ManagerCall& call, const std::vector<std::string>& user_ids);
  Task<> count_cards(const ManagerCall& call, std::size_t cards);
  void require_all_nodes_keep() const;

  const Clock& clock_;
  store::Database& database_;
  const cluster::Membership& nodes_;
  accounts::Module& accounts_;
  Clubs& clubs_;
  bool registration_open_;
};

}  // namespace qiguan::clubs
