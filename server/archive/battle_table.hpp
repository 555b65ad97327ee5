#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/game/outcome.hpp"
#include "server/base/page.hpp"
#include "server/base/terms.hpp"
#include "server/base/user.hpp"
#include "server/rooms/fixture.hpp"
#include "server/store/sql.hpp"

namespace qiguan::archive {

struct RatingChange {
  std::int64_t points = 0;  // afterwards
  std::int64_t change = 0;

  bool operator==(const RatingChange&) const = default;
};

// Enough to list a battle, and to set up its room again.
struct BattleHead {
  std::string id;
  std::string room_id;
  std::int64_t epoch = 0;
  std::int64_t seq = 0;
  Terms terms;
  std::string host_id;
  std::array<User, 2> players;
  std::array<int, 2> undos{};
  std::size_t plies = 0;
  game::Outcome outcome;
  Ms started_at = 0;
  Ms ended_at = 0;                                     // 0 while it runs
  std::optional<std::array<RatingChange, 2>> ratings;  // once it is settled, if it was rated
  bool aborted_by_admin = false;
  bool sides_swapped = false;             // at the end; `players` and `outcome` are by seat all the same
  std::optional<rooms::Fixture> fixture;  // reads leave it to find_fixture()

  bool operator==(const BattleHead&) const = default;
};

// A move and the position after it.
struct Snapshot {
  std::string move;
  std::string notation;
  std::string fen;
  std::array<Ms, 2> clocks_ms{};

  bool operator==(const Snapshot&) const = default;
};

// A battle with its last snapshots: all of them, or when saving, those that may have changed.
struct BattleRecord {
  BattleHead head;
  std::vector<Snapshot> snapshots;
  // When saving a battle that was saved before: `head` has only its id, epoch, seq, undos and plies.
  bool is_progress = false;

  std::size_t first_ply() const { return head.plies - snapshots.size(); }
  bool operator==(const BattleRecord&) const = default;
};

// Each record, one a battle, counts only if it is newer by (epoch, seq) than a battle that still runs. So
// repeats and late writers do no harm. Returns the battles that this call ended. Needs a transaction.
std::vector<BattleHead> save_battles(store::Sql& sql, std::span<const BattleRecord> records);

// Looks at the next `limit` ended battles, and erases those against a bot in which the person never moved,
// unless they were shared. Says whether there may be more. Needs a transaction.
bool erase_unplayed_bot_battles(store::Sql& sql, Ms ended_before, std::size_t limit);

std::optional<BattleHead> find_battle_head(store::Sql& sql, const std::string& battle_id);
std::optional<BattleRecord> find_battle(store::Sql& sql, const std::string& battle_id);
std::optional<rooms::Fixture> find_fixture(store::Sql& sql, const std::string& battle_id);
std::vector<BattleHead> running_battles(store::Sql& sql);
// Those of the ids whose battles have ended.
std::vector<std::string> ended_battles_among(store::Sql& sql, const std::vector<std::string>& battle_ids);

struct Viewer {
  std::string user_id;
  bool admin = false;
};

// These two throw Refusal for a cursor that they did not give out.

// A user's ended battles, newest first, without private ones that the viewer may not see.
Page<BattleHead> battle_history(store::Sql& sql, const std::string& user_id, const Viewer& viewer,
                                const PageRequest& page);
// A game's battles that ended from `from` until before `to`, oldest first.
Page<BattleRecord> battles_between(store::Sql& sql, Ms from, Ms to, const std::string& game,
                                   const PageRequest& page);

// Gives the battle this code unless it has one, and returns the one it has. Needs a transaction.
std::string share_battle(store::Sql& sql, const std::string& battle_id, const std::string& unused_code);
std::optional<std::string> shared_battle_id(store::Sql& sql, const std::string& code);

}  // namespace qiguan::archive
