#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/game/outcome.hpp"
#include "server/base/time.hpp"
#include "server/features/library/limits.hpp"

namespace qiguan::library {

// From 1, in the order in which games were added.
using GameId = std::uint32_t;

// What a list shows of a game. A text is empty where the record doesn't say.
struct Summary {
  GameId id = 0;
  std::string owner_id;  // empty for the site's own games
  bool is_private = false;
  Ms added_at = 0;
  std::string game;
  std::array<std::string, 2> players;
  std::string title;
  std::string event;
  std::string date;
  game::Result result = game::Result::ongoing;
  std::size_t plies = 0;           // of the main line
  std::int64_t bytes = 0;          // as it is stored
  std::optional<int> hidden_seat;  // of the player whom only the owner sees named; see saved_battles.hpp

  bool operator==(const Summary&) const = default;
  bool shows_to(const std::string& user_id) const { return !is_private || owner_id == user_id; }
};

// For whom games are added, and how.
struct Contributor {
  std::string user_id;  // empty for the site itself
  bool is_private = false;
  Quota quota = kLibraryQuota;
  std::vector<std::string> withheld_games;  // which a node of an older version could not read

  // Admins and the operator may.
  bool may_fill_library() const { return quota.games >= kLibraryQuota.games; }
};

}  // namespace qiguan::library
