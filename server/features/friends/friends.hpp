#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "server/features/friends/follow_table.hpp"
#include "server/features/lobby/online_list.hpp"
#include "server/store/database.hpp"

namespace qiguan::friends {

struct Friend {
  lobby::Activity activity;
  bool follows_back = false;
};

// How a user stands to the one who asks.
struct Relation {
  lobby::Activity activity;
  bool following = false;
  bool follows_back = false;
  bool takes_invites = false;
};

// Finding and following people, and who may invite whom. Tasks throw Refusal or Unavailable.
class Friends {
 public:
  static constexpr std::int64_t kMaxFollowed = 200;
  static constexpr std::size_t kMostFound = 20;

  Friends(store::Database& database, delivery::Online& online, lobby::OnlineList& online_list)
      : database_(database), online_(online), online_list_(online_list) {}

  Task<std::vector<lobby::Activity>> search(Account asker, std::string name);
  Task<> follow(std::string user_id, std::string other_id, bool following);
  // Those online first, and otherwise by name.
  Task<std::vector<Friend>> list(Account asker);
  Task<Relation> relation(Account asker, std::string user_id);
  // Refuses an invite that its recipient's setting rules out.
  Task<> screen_invite(User from, std::string to_id);

 private:
  // In the same order. One who has blocked the asker, or may not meet them, seems offline.
  Task<std::vector<lobby::Activity>> activities_of(const std::vector<User>& users, const Account& asker);

  store::Database& database_;
  delivery::Online& online_;
  lobby::OnlineList& online_list_;
};

}  // namespace qiguan::friends
