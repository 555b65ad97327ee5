#pragma once

#include <optional>
#include <string>

#include "server/features/replays/replays.hpp"

namespace qiguan::replays {

// Remembers for each user the battle that ended while they had no connection, until they sit again.
class MissedBattles final : public rooms::Listener {
 public:
  static constexpr Ms kLifetimeMs = 30 * kDayMs;

  MissedBattles(Loop& loop, store::Database& database, store::LiveStore& live, archive::Archiver& archiver,
                Replays& replays)
      : loop_(loop), database_(database), live_(live), archiver_(archiver), replays_(replays) {}

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  // Nothing while a store can't tell, as that must not keep anyone from logging in.
  Task<std::optional<archive::BattleHead>> find(std::string user_id);

 private:
  void forget(const User& user);

  Loop& loop_;
  store::Database& database_;
  store::LiveStore& live_;
  archive::Archiver& archiver_;
  Replays& replays_;
};

}  // namespace qiguan::replays
