#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "server/base/time.hpp"

// What a node tells the live store of itself several times a lease, and what it learns in return.
//
// The store's generation changes whenever it may have lost data: it is empty, has restarted, or has forgotten
// a heartbeat.

namespace qiguan::store {

struct Heartbeat {
  std::string node;
  std::string generation;  // the one that the node knows of; under another, nothing is renewed
  std::int64_t beats = 0;  // that the store has confirmed
  bool joins = false;      // renews even if the store does not know the node
  Ms alive_at = 0;         // up to when its rooms' clocks have run
  Ms now = 0;
  Ms lease_ms = 0;
  std::string capabilities;  // without blanks; the store only passes it on
  bool is_server = true;     // rather than `qiguan move`

  // Between two heartbeats of any nodes. A longer one was an outage.
  Ms longest_gap_ms() const { return lease_ms / 3; }
};

struct Member {
  std::string node;
  std::int64_t beats = 0;
  Ms lease_ms = 0;
  Ms clock_lead_ms = 0;      // of its clock over the store's
  bool current = false;      // it has renewed in this generation
  bool listening = false;    // to its channel; a process that died does not
  std::string capabilities;  // empty for a node of 0.1.0
};

// Rooms whose owner is gone. The doubtful ones are of an earlier generation.
enum class Orphans : std::uint8_t { sound, doubtful };

struct ClusterStatus {
  bool renewed = false;
  bool reconnected = false;  // so messages may have been missed
  std::string generation;
  Ms generation_age_ms = 0;  // without outages
  std::vector<Member> members;
  // Rough until somebody has tried to adopt them, which sorts them.
  std::size_t sound_orphans = 0;
  std::size_t doubtful_orphans = 0;
  std::size_t backlog = 0;
};

}  // namespace qiguan::store
