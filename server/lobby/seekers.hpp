#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/lobby/lobby.hpp"

namespace qiguan::lobby {

inline constexpr const char* kSeekerRoster = "seekers";

// A user's wish for an opponent.
struct Wish {
  User user;
  Terms terms;
  std::int64_t points = 0;
  std::int64_t side_balance = 0;
  std::set<std::string> blocked;

  bool operator==(const Wish&) const = default;
};

// To the leader, which pairs them.
struct WishMade {
  static constexpr std::string_view kWireName = "WishMade";
  std::string user_id;
};

// The wishes of this node's users, in a roster. One lasts until its user is seated, withdraws it, or has no
// connection here any more. Tasks throw Refusal or Unavailable.
class Seekers final : public rooms::Observer {
 public:
  Seekers(store::LiveStore& live, store::Database& database, cluster::Bus& bus,
          const cluster::Membership& membership, cluster::Roster& roster, Lobby& lobby,
          const Presence& presence);
  // For when this node is the leader.
  void on_wish(std::function<void(const std::string& user_id)> tell) { tell_leader_here_ = std::move(tell); }

  Task<> join(User user, Terms terms);
  // Wherever the wish was made.
  Task<> withdraw(std::string user_id);
  // If it was made here.
  void drop(const std::string& user_id);
  void update(const store::Account& account);
  // Those of them who have a wish.
  Task<std::set<std::string>> among(std::vector<std::string> user_ids);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;

 private:
  void share(const Wish& wish);

  store::LiveStore& live_;
  store::Database& database_;
  cluster::Bus& bus_;
  const cluster::Membership& membership_;
  cluster::Roster& roster_;
  Lobby& lobby_;
  const Presence& presence_;
  std::map<std::string, Wish> wishes_;
  std::function<void(const std::string&)> tell_leader_here_;
};

}  // namespace qiguan::lobby
