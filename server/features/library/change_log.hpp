#pragma once

#include <cstdint>

#include "server/base/time.hpp"
#include "server/features/library/index.hpp"
#include "server/store/sql.hpp"

// library_changes has a row for each game, with the revision of its latest change. Servers follow it to keep
// their indexes current. The row of an erased game, its tombstone, is pruned once they have had time to see
// it.

namespace qiguan::library {

// Keeps an index in step with the database. For one thread.
class IndexFollower {
 public:
  const Index& index() const { return index_; }
  // Takes in some of the changes that the index lacks. True if they were the last.
  bool catch_up(store::Sql& sql);

 private:
  Index index_;
  std::int64_t revision_ = 0;
  std::int64_t began_at_ = 0;  // the library's revision when the index was empty
};

// Removes some tombstones that are older than kTombstoneMs, in a transaction. True if more are due.
bool prune_tombstones(store::Sql& sql, Ms now_ms);

}  // namespace qiguan::library
