#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/base/refusal.hpp"
#include "server/base/task.hpp"
#include "server/base/time.hpp"

namespace qiguan::store {

// A move, added to the log of a room that stands at the seq before.
struct LogEntry {
  std::string text;
};

// A room's place in a list such as the waiting tables. Entries sort bytewise and are unique. No blanks.
struct Listing {
  std::string list;
  std::string entry;
};

// A room's whole state. It replaces the log, and with it changes all that is kept about the room elsewhere.
struct Checkpoint {
  std::string state;
  std::int64_t node = 0;               // whose clock the state's times are on
  std::vector<std::string> seated;     // user ids
  std::vector<std::string> newcomers;  // those of `seated` who must not sit in another room
  std::vector<Listing> listings;
  std::string ended_battle_id;  // if not empty, `state` also enters the backlog under this id
};

struct Erasure {};

// For an erasure that must win over whatever is stored. Lua's numbers are exact up to here.
inline constexpr std::int64_t kLastSeq = std::int64_t{1} << 53;

// Repeating a write that was stored changes nothing, so it is safe to retry.
struct RoomWrite {
  std::string room_id;
  std::int64_t epoch = 0;
  std::int64_t seq = 0;  // after the write
  std::variant<LogEntry, Checkpoint, Erasure> change;
};

enum class WriteResult : std::uint8_t {
  stored,
  seat_taken,  // a newcomer sits elsewhere
  fenced,      // the room has a newer owner
  behind,      // the store has lost something; write a checkpoint instead
  unknown,     // the store failed, before or after writing
};

struct StoredRoom {
  std::int64_t epoch = 0;  // the adopter's
  Ms alive_at = 0;         // the last mark of the node whose clock the state is on; 0 if there is none
  std::string state;
  std::vector<std::string> log;
  bool maybe_stale = false;  // the store has restarted since, perhaps from an older copy
};

enum class Pulse : std::uint8_t {
  steady,
  first,       // the store may lack data: it had no mark of this node, or had to be connected to
  superseded,  // a node with a higher number has taken over
};

// What running battles depend on, and what users share. Its tasks throw Unavailable, and operations take
// effect in the order in which they start.
class LiveStore {
 public:
  virtual ~LiveStore() = default;

  // All writes of one turn of the loop share a round trip or a commit. `done` is called in a later turn.
  virtual void write(const RoomWrite& write, std::function<void(WriteResult)> done) = 0;

  // Also reconnects: after a failure, everything else may fail until this has succeeded.
  virtual Task<Pulse> mark_alive(std::int64_t node, Ms now_ms) = 0;
  virtual Task<> forget_other_nodes(std::int64_t node) = 0;

  // Raises each room's epoch, to `least_epoch` if that is more, which shuts out its former owner.
  virtual Task<std::vector<StoredRoom>> adopt_rooms(std::int64_t least_epoch) = 0;
  virtual Task<std::vector<std::string>> room_ids() = 0;
  virtual Task<std::optional<std::string>> seat_of(std::string user_id) = 0;
  // The entries that sort after `after`.
  virtual Task<std::vector<std::string>> listed(std::string list, std::string after, std::size_t limit) = 0;

  // The backlog holds ended battles until the database has them.
  virtual Task<std::optional<std::string>> backlog_find(std::string battle_id) = 0;
  // Some entries, about `limit`; none only if there are none.
  virtual Task<std::vector<std::string>> backlog_sample(std::size_t limit) = 0;
  virtual Task<> backlog_erase(std::vector<std::string> battle_ids) = 0;

  virtual Task<> cache_put(std::string key, std::string value, Ms lifetime_ms) = 0;
  virtual Task<std::optional<std::string>> cache_find(std::string key) = 0;
  virtual Task<> cache_erase(std::string key) = 0;
  // Adds to a count, which starts at 0 and lives for `lifetime_ms` from then, and gives the new count.
  virtual Task<std::int64_t> cache_add(std::string key, std::int64_t amount, Ms lifetime_ms) = 0;

  // A journal keeps its last `keep` lines, each for at least `lifetime_ms`.
  virtual Task<> journal_add(std::string key, std::string line, std::size_t keep, Ms lifetime_ms) = 0;
  // Oldest first.
  virtual Task<std::vector<std::string>> journal(std::string key) = 0;
};

// For writes that the caller can do without; the rooms report the outage.
inline Task<> if_possible(Task<> task) {
  try {
    co_await std::move(task);
  } catch (const Unavailable&) {
    co_return;
  }
}

}  // namespace qiguan::store
