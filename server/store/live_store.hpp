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
#include "server/store/cluster_status.hpp"
#include "server/store/subscriptions.hpp"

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

// For a while after a battle has ended, the cache has its id under this key for each of its players.
inline std::string last_battle_key(const std::string& user_id) {
  return "last-battle:" + user_id;
}
inline constexpr Ms kLastBattleMs = 10 * kSecondMs;

// A room's whole state. It replaces the log, and with it changes all that is kept about the room elsewhere.
struct Checkpoint {
  std::string state;
  std::vector<std::string> seated;     // user ids
  std::vector<std::string> newcomers;  // those of `seated` who must not sit in another room
  std::vector<Listing> listings;
  std::string ended_battle_id;  // if not empty, `state` also enters the backlog under this id
  bool exclusive = false;       // fenced by any other owner, as two nodes may bring a room back at once
};

// Whatever its epoch, one from the room's owner is not fenced.
struct Erasure {};

// For an erasure that must win over whatever is stored. Lua's numbers are exact up to here.
inline constexpr std::int64_t kLastSeq = std::int64_t{1} << 53;

// Repeating a write that was stored changes nothing, so it is safe to retry.
struct RoomWrite {
  std::string node;  // the writer; a checkpoint makes it the owner
  std::string room_id;
  std::int64_t epoch = 0;
  std::int64_t seq = 0;  // after the write
  std::variant<LogEntry, Checkpoint, Erasure> change;
  std::string news;  // published on the room's channel in the same step, unless empty
};

enum class WriteResult : std::uint8_t {
  stored,
  seat_taken,  // a newcomer sits elsewhere
  fenced,      // the room has a newer owner
  behind,      // the store has lost something; write a checkpoint instead
  unknown,     // the store failed, before or after writing, or does not know the writer
};

struct StoredRoom {
  std::string id;
  std::int64_t epoch = 0;  // an adoption raises it before the state shows that
  std::string node;        // which wrote the state, and whose clock its times are on
  Ms alive_at = 0;         // once it was adopted, that node's last mark; 0 if there is none
  bool doubtful = false;   // it is of an earlier generation, and so may be an old copy
  std::string state;
  std::vector<std::string> log;
};

// What a node says of a key in a roster, such as a user in the roster of those online.
struct RosterEntry {
  std::string key;
  std::string node;
  std::string value;

  bool operator==(const RosterEntry&) const = default;
};

// What running battles depend on, and what nodes and users share. Its tasks throw Unavailable, and operations
// take effect in the order in which they start.
class LiveStore {
 public:
  virtual ~LiveStore() = default;

  // Whether other nodes can be running on it.
  virtual bool is_shared() const = 0;
  // Also reconnects: after a failure, everything else may fail until this has succeeded.
  virtual Task<ClusterStatus> renew(Heartbeat beat) = 0;
  // Makes orphans of the node's rooms and drops its roster entries, unless it has more beats by now.
  virtual Task<> expel(std::string node, std::int64_t beats) = 0;

  virtual void publish(const std::string& channel, const std::string& message) = 0;
  virtual Subscriptions& subscriptions() = 0;

  // All writes of one turn of the loop share a round trip or a commit. `done` is called in a later turn.
  virtual void write(const RoomWrite& write, std::function<void(WriteResult)> done) = 0;
  // Takes up to `limit` orphans of one kind; none only if there are none. Raises each one's epoch, to
  // `least_epoch` if that is more, which shuts out its former owner.
  virtual Task<std::vector<StoredRoom>> adopt(std::string node, Orphans kind, std::size_t limit,
                                              std::int64_t least_epoch) = 0;
  virtual Task<std::vector<std::string>> rooms_of(std::string node) = 0;
  // Makes orphans of those that are the node's.
  virtual Task<> release(std::string node, std::vector<std::string> room_ids) = 0;
  // Those that exist, in the order asked for.
  virtual Task<std::vector<StoredRoom>> peek(std::vector<std::string> room_ids) = 0;
  // -1 for a room that does not exist.
  virtual Task<std::vector<std::int64_t>> seqs_of(std::vector<std::string> room_ids) = 0;

  virtual Task<std::optional<std::string>> seat_of(std::string user_id) = 0;
  // The entries that sort after `after`.
  virtual Task<std::vector<std::string>> listed(std::string list, std::string after, std::size_t limit) = 0;

  // A roster holds what lasts only as long as the node that says it. Names and keys have no blanks.
  virtual Task<> roster_put(std::string roster, RosterEntry entry) = 0;
  // Every node's entry if `node` is empty.
  virtual Task<> roster_drop(std::string roster, std::string key, std::string node) = 0;
  // Here and in expel(), entries past the first thousand may go only with later renewals, of any node.
  virtual Task<> roster_drop_all(std::string node) = 0;
  virtual Task<std::vector<RosterEntry>> roster_find(std::string roster, std::vector<std::string> keys) = 0;
  // The keys that sort after `after`.
  virtual Task<std::vector<std::string>> roster_keys(std::string roster, std::string after,
                                                     std::size_t limit) = 0;
  // How many keys each has.
  virtual Task<std::vector<std::int64_t>> roster_sizes(std::vector<std::string> rosters) = 0;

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
