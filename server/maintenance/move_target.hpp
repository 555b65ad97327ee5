#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/store/address.hpp"
#include "server/store/sql.hpp"

namespace qiguan::maintenance {

// The Redis and MySQL that a site moves into. Until finish(), a table in MySQL keeps every other command out.
// It holds the move's id, as does a key in Redis, so that a second try erases only what the first wrote.
class MoveTarget {
 public:
  // Throws, and changes nothing, unless both are empty or hold an unfinished move. Then MySQL has its tables.
  // Those of `tables` that an earlier try has left are dropped first.
  MoveTarget(store::Address redis, const store::Address& mysql, const std::vector<std::string>& tables);

  store::Sql& database() { return *sql_; }
  void finish();

 private:
  // Empty for a first try.
  std::string id_of_earlier_try();

  store::Address redis_;
  std::string redis_run_id_;
  std::unique_ptr<store::Sql> sql_;
};

}  // namespace qiguan::maintenance
