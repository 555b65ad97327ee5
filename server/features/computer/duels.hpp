#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "server/features/computer/asker.hpp"
#include "server/features/computer/search_pool.hpp"
#include "server/features/play/seating.hpp"

namespace qiguan::computer {

// The rooms in which the computer plays itself. They are few for the whole cluster, so the live store notes
// who started each. Tasks throw Refusal or Unavailable.
class Duels {
 public:
  static constexpr std::int64_t kMaxOfAnAddressAMinute = 20;

  Duels(Loop& loop, rooms::Rooms& rooms, play::Seating& seating, store::LiveStore& live,
        const SearchPool& pool, std::size_t max_duels)
      : rooms_(rooms),
        seating_(seating),
        live_(live),
        pool_(pool),
        max_duels_(max_duels),
        start_mutex_(loop) {}

  // In public and on a clock of its own. A like duel that runs serves as well. Abandoned duels are ended if
  // they are in the way.
  Task<rooms::RoomView> start(Terms terms, std::array<int, 2> levels, Asker asker);

 private:
  struct Duel {
    rooms::RoomView room;
    Asker starter;  // empty if unknown
  };

  Task<std::vector<Duel>> running();
  bool has_slot(const std::vector<Duel>& duels, const Asker& asker) const;
  Task<bool> is_abandoned(const Duel& duel, const Asker& asker);
  // Gives those that go on.
  Task<std::vector<Duel>> end_abandoned(std::vector<Duel> duels, const Asker& asker);
  Task<> count_start(const Asker& asker);

  rooms::Rooms& rooms_;
  play::Seating& seating_;
  store::LiveStore& live_;
  const SearchPool& pool_;
  std::size_t max_duels_;
  AsyncMutex start_mutex_;
};

}  // namespace qiguan::computer
