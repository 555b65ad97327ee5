#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/features/library/entry.hpp"
#include "server/store/sql.hpp"

// The library's SQL. What changes anything needs a transaction.

namespace qiguan::library {

struct Addition {
  enum class Fate : std::uint8_t { added, duplicate, owner_full, library_crowded, library_full };
  Fate fate = Fate::added;
  GameId id = 0;  // of the new game, or of the one that it repeats
};

// One Addition for each entry. A duplicate repeats one of the contributor's games or, unless it is private,
// a public one. Throws Refusal if the contributor is no user any more.
std::vector<Addition> add_games(store::Sql& sql, const Contributor& by, std::span<const Entry> entries,
                                Ms now_ms);
// True only once for a database.
bool claim_seeding(store::Sql& sql);

// These throw Refusal. To all but its owner, a private game does not exist.
void set_game_private(store::Sql& sql, GameId id, const std::string& user_id, bool is_private);
// An empty title removes it.
void rename_game(store::Sql& sql, GameId id, const std::string& user_id, const std::string& title,
                 bool may_publish);
void erase_game(store::Sql& sql, GameId id, const std::string& user_id, bool is_admin, Ms now_ms);

struct StoredGame {
  Summary summary;
  std::string text;
};
StoredGame load_game(store::Sql& sql, GameId id, const std::string& viewer_id);
Summary load_summary(store::Sql& sql, GameId id, const std::string& viewer_id);
// The public game that is the same as this private one, if there is one.
std::optional<GameId> public_duplicate(store::Sql& sql, GameId id);

// For the transaction that deletes a user.
void erase_games_of(store::Sql& sql, const std::string& user_id);

// An admin's removal of a user's games.
struct Clearance {
  std::string admin_id;
  std::string owner_id;
  bool only_private = false;
  std::string reason;
};
// Gives how many games went, and notes that in the audit log.
std::size_t clear_games(store::Sql& sql, const Clearance& clearance, Ms now_ms);

// For a muted user's attempt to show others anything.
Refusal may_not_publish();

struct Change {
  std::int64_t revision = 0;
  GameId id = 0;
  std::optional<Outline> outline;  // nothing if the game was erased
};
// The latest change of each game, oldest first.
std::vector<Change> changes_after(store::Sql& sql, std::int64_t revision, std::int64_t limit);

}  // namespace qiguan::library
