#pragma once

#include <string>

#include "server/features/library/library.hpp"
#include "server/features/library/options.hpp"
#include "server/features/replays/replays.hpp"

namespace qiguan::library {

// Adds the site's public battles to the library as they end, for the statistics of positions. They carry no
// names, so nothing of a user is left there when they delete their account. It is done after the archive's
// transaction, which must not wait for an import, so a node that dies just then leaves a battle out.
class BattleFeed {
 public:
  static constexpr std::size_t kLeastPlies = 9;  // the shortest game of gomoku

  BattleFeed(Loop& loop, replays::Replays& replays, Library& library, Battles wanted)
      : loop_(loop), replays_(replays), library_(library), wanted_(wanted) {}

  void offer(const archive::BattleHead& battle);

 private:
  bool wants(const archive::BattleHead& battle) const;
  Task<> add(std::string battle_id);

  Loop& loop_;
  replays::Replays& replays_;
  Library& library_;
  Battles wanted_;
};

}  // namespace qiguan::library
