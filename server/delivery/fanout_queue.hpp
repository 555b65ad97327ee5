#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <string>

#include "server/net/connection.hpp"

namespace qiguan::delivery {

// The form of frames that a member has asked for.
enum class Detail : std::uint8_t { full, lean };

// Connections that get the same frames. Adding a frame costs the same however many they are: each member is
// handed what it lacks when its turn comes, so frames that come faster than a round share a write.
class FanoutQueue {
 public:
  // Whether a user gets a frame. It is asked later, so it must own what it needs.
  using Filter = std::function<bool(const std::string& user_id)>;

  struct Member {
    net::Connection* connection = nullptr;
    std::string user_id;
    std::uint64_t frames_had = 0;
    Detail detail = Detail::full;
  };
  using Place = std::list<Member>::iterator;

  // A newcomer gets only later frames, and one who leaves gets all that came before.
  Place add(net::Connection& connection, std::string user_id);
  void remove(Place place);
  // For later frames.
  void set_detail(Place place, Detail detail);
  bool anyone_wants(Detail detail) const {
    return lean_members_ != (detail == Detail::lean ? 0 : members_.size());
  }

  // Those who want lean frames get `lean` in place of `frame`, if there is one. `frame` may be null if nobody
  // gets it.
  void send(net::Frame frame, Filter gets_it, net::Frame lean = nullptr);
  bool is_owed_frames() const { return !frames_.empty(); }
  // Serves up to `count` of those who have waited longest.
  void serve_next(std::size_t count);
  void serve(Place place);

 private:
  struct Unsent {
    net::Frame frame;
    net::Frame lean;
    Filter gets_it;
  };

  std::list<Member> members_;  // by frames_had
  std::deque<Unsent> frames_;  // those that some member lacks
  std::uint64_t frames_sent_ = 0;
  std::size_t lean_members_ = 0;
};

}  // namespace qiguan::delivery
