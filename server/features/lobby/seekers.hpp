#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/features/play/seating.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::lobby {

inline constexpr const char* kSeekerRoster = "seekers";

// A user's request for an opponent.
struct MatchRequest {
  User user;
  Terms terms;
  std::int64_t points = 0;
  std::int64_t side_balance = 0;
  std::set<std::string> blocked;
  Affiliation affiliation;

  bool operator==(const MatchRequest&) const = default;
};

// To the leader, which pairs them.
struct MatchRequested {
  static constexpr std::string_view kWireName = "WishMade";
  std::string user_id;
};

void write_seeker(rpc::JsonWriter& out, const MatchRequest& request);

// The requests of this node's users, in a roster. One lasts until its user is seated, withdraws it, or has no
// connection here any more. Tasks throw Refusal or Unavailable.
class Seekers final : public rooms::Listener {
 public:
  Seekers(store::LiveStore& live, store::Database& database, cluster::Bus& bus,
          const cluster::Membership& membership, cluster::Roster& roster, play::Seating& seating,
          const delivery::Presence& presence);
  // For when this node is the leader.
  void on_request(std::function<void(const std::string& user_id)> tell) {
    tell_leader_here_ = std::move(tell);
  }

  Task<> join(User user, Terms terms);
  // Wherever the request was made.
  Task<> withdraw(std::string user_id);
  // If it was made here.
  void drop(const std::string& user_id);
  void update(const Account& account);
  // Those of them who have a request.
  Task<std::set<std::string>> among(std::vector<std::string> user_ids);
  // Of all nodes, without the pupils who are kept to their club.
  Task<Page<MatchRequest>> list(PageRequest page);
  // Adds those as `seekers`, and `cursor`.
  Task<> write(rpc::JsonWriter& out, PageRequest page);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void on_resync(const rooms::Room& room) override;

 private:
  void share(const MatchRequest& request);

  store::LiveStore& live_;
  store::Database& database_;
  cluster::Bus& bus_;
  const cluster::Membership& membership_;
  cluster::Roster& roster_;
  play::Seating& seating_;
  const delivery::Presence& presence_;
  std::map<std::string, MatchRequest> requests_;
  std::function<void(const std::string&)> tell_leader_here_;
};

}  // namespace qiguan::lobby
