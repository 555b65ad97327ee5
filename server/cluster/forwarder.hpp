#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>

#include "server/cluster/owned_rooms.hpp"

namespace qiguan::cluster {

// Carries commands to their rooms' owners, and the answers back. An answer follows the command's events.
class Forwarder final : private Membership::Listener {
 public:
  Forwarder(Loop& loop, Clock& clock, Bus& bus, Membership& membership, OwnedRooms& owned);

  // Gives the room's seq after the command, which applies at most once. Throws Refusal, NotTaken, or
  // Unavailable if the outcome is unknown.
  Task<std::int64_t> forward(std::string owner, std::string room_id, rooms::Command command);

 private:
  struct Waiting {
    Waiting(std::string to, Resume<std::int64_t> then, Clock& clock, std::function<void()> give_up)
        : owner(std::move(to)), resume(std::move(then)), timeout(clock, std::move(give_up)) {}
    std::string owner;
    Resume<std::int64_t> resume;
    Alarm timeout;
  };

  void on_outage(Ms since) override;
  void on_return(bool lost_data) override;
  void on_departure(const std::string& node) override;
  void give_up_on(const std::string& node);
  void finish(std::int64_t id, const std::exception_ptr& error, std::int64_t seq = 0);
  Task<> serve(std::string origin, std::int64_t id, std::string room_id, rooms::Command command);

  Loop& loop_;
  Clock& clock_;
  Bus& bus_;
  Membership& membership_;
  OwnedRooms& owned_;
  std::int64_t last_id_ = 0;
  std::map<std::int64_t, Waiting> waiting_;                    // bounded by the connections' open requests
  std::unordered_map<std::string, std::int64_t> last_served_;  // by origin
};

}  // namespace qiguan::cluster
