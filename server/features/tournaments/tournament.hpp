#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/tournament/history.hpp"
#include "server/base/terms.hpp"
#include "server/base/user.hpp"

// The numbers of these enums are stored, and never change.

namespace qiguan::tournaments {

using tournament::Result;

inline constexpr int kMaxSwissRounds = 20;
inline constexpr std::size_t kMaxRoundRobinPlayers = 40;
inline constexpr std::size_t kMaxLeagueTeams = 20;
inline constexpr int kMaxTeamSize = 10;
inline constexpr std::size_t kMaxArbiters = 10;

enum class System : std::uint8_t { swiss = 0, round_robin = 1, team_league = 2 };
enum class Seeding : std::uint8_t { rating = 0, entry = 1 };
enum class Status : std::uint8_t { open = 0, running = 1, finished = 2 };
enum class Stall : std::uint8_t { none = 0, no_pairing = 1, too_few_players = 2 };
enum class Withdrawal : std::uint8_t { none = 0, self = 1, arbiter = 2, forfeits = 3 };

inline constexpr std::array<std::string_view, 3> kSystemNames{"swiss", "round_robin", "team_league"};
inline constexpr std::array<std::string_view, 2> kSeedingNames{"rating", "entry"};

// Stored packed, so add fields only at the end, with defaults.
struct Settings {
  std::string name;
  std::string description;
  Terms terms;
  System system = System::swiss;
  int swiss_rounds = 0;
  int cycles = 1;
  int team_size = 3;
  Seeding seeding = Seeding::rating;
  std::optional<std::vector<std::string>> tiebreaks;  // by name; else the system's own
  bool late_entry = true;
  Ms no_show_ms = 5 * kMinuteMs;
  Ms delay_ms = 0;
  Ms break_ms = 0;  // 0 if rounds start on an arbiter's word

  bool operator==(const Settings&) const = default;
};

struct Entry {
  User user;
  int number = 0;  // in order of entry
  bool late = false;
  std::int64_t rating = 0;
  std::string team;
  int lineup = 0;  // the place that their captain gave them, if any
  Withdrawal withdrawn = Withdrawal::none;
  std::optional<int> next_bye;  // its points
  int place = 0;                // once the tournament is finished

  bool is_active() const { return withdrawn == Withdrawal::none; }
  bool operator==(const Entry&) const = default;
};

struct Board {
  std::array<std::string, 2> player_ids;  // by seat; empty where a team has too few
  std::string room_id;                    // these two are empty where no battle is to be played
  std::string battle_id;
  Result result = Result::pending;
  bool forfeit = false;
  bool aborted = false;  // its battle was, which leaves the result to an arbiter

  bool is_pending() const { return result == Result::pending; }
  bool operator==(const Board&) const = default;
};

struct Bye {
  std::string user_id;
  int points = 0;

  bool operator==(const Bye&) const = default;
};

struct Round {
  std::vector<Board> boards;
  std::vector<Bye> byes;

  bool operator==(const Round&) const = default;
};

// Rounds and boards count from 1.
struct BoardNumber {
  int round = 0;
  int board = 0;
};

// What a list shows of a tournament. Its times are dates, and 0 is "none".
struct Summary {
  std::string id;
  std::int64_t version = 0;
  Settings settings;
  std::string club_id;
  Status status = Status::open;
  bool cancelled = false;
  Stall stalled = Stall::none;
  bool has_draft = false;
  int round = 0;  // the latest started
  int last_round = 0;
  int players = 0;
  int boards = 0;   // of the latest round
  int playing = 0;  // those of them that lack a result
  Ms created_at = 0;
  Ms changed_at = 0;
  Ms starts_at = 0;  // when the next round starts by itself
  Ms ended_at = 0;
  Ms due_at = 0;               // when the supervisor next looks at it
  std::vector<User> arbiters;  // the creator first

  bool has_arbiter(std::string_view user_id) const;
  bool is_league() const { return settings.system == System::team_league; }
  bool operator==(const Summary&) const = default;
};

struct Tournament : Summary {
  std::vector<Entry> entries;  // by seed
  std::vector<Round> rounds;   // those that have started
  std::optional<Round> draft;

  // Null for one who has not entered.
  const Entry* find_entry(std::string_view user_id) const;
  Entry* find_entry(std::string_view user_id);
  // These throw Refusal if there is no such thing.
  Entry& entry_of(std::string_view user_id);
  const Round& round_at(int number) const;
  const Board& board_at(BoardNumber number) const;
  Board& board_at(BoardNumber number);

  // By seed, which is the order in which they entered.
  std::vector<std::string> teams() const;
  // The team's first entry that has not withdrawn; null if there is none.
  const Entry* captain_of(std::string_view team) const;
  // Those who play the team's next match, by board.
  std::vector<const Entry*> lineup_of(std::string_view team) const;

  bool operator==(const Tournament&) const = default;
};

void sort_by_seed(Tournament& tournament);

// An entry of a tournament's record.
struct Action {
  std::string name;
  std::string user_id;  // whom it concerns
  BoardNumber where;
  std::string note;
  std::string by_id;  // empty for the server
};

}  // namespace qiguan::tournaments
