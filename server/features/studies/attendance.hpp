#pragma once

#include <string>
#include <vector>

#include "server/base/allowance.hpp"
#include "server/base/clock.hpp"
#include "server/base/user.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::studies {

// Who follows a study, on any node: those who joined or sent a heartbeat lately. It is kept in the live store
// and sent only to whoever asks, since telling every follower of every other would grow with their square.
class Attendance {
 public:
  static constexpr Ms kPresentMs = kMinuteMs;
  static constexpr std::size_t kMaxHeartbeats = 1000;  // that are kept; a browser sends one every 20 s

  Attendance(Loop& loop, const Clock& clock, store::LiveStore& live)
      : loop_(loop), clock_(clock), live_(live) {}

  void note(const std::string& study_id, const User& user);
  // By name.
  Task<std::vector<User>> present(std::string study_id);

 private:
  Loop& loop_;
  const Clock& clock_;
  store::LiveStore& live_;
  Allowances notes_;  // so that nobody's heartbeats crowd out the others'
};

}  // namespace qiguan::studies
