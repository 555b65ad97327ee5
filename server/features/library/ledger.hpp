#pragma once

#include <cstdint>

#include "server/features/library/summary.hpp"
#include "server/store/sql.hpp"

namespace qiguan::library {

// The one row of library_state, locked, and the changes that will be noted with it. Whatever changes a game
// makes one first, in a transaction. So changes commit in the order of their revisions.
class Ledger {
 public:
  explicit Ledger(store::Sql& sql);

  const Quota& used() const { return used_; }
  std::int64_t revision() const { return revision_; }

  GameId note_added(std::int64_t bytes);
  void note_erased(std::int64_t id, std::int64_t bytes);
  void note_changed(std::int64_t id, std::int64_t added_bytes = 0);
  void save();

 private:
  store::Sql& sql_;
  std::int64_t last_game_id_ = 0;
  std::int64_t revision_ = 0;
  Quota used_;
  store::Values changes_;
};

}  // namespace qiguan::library
