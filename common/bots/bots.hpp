#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The computer players of every game. Any number of threads may run a search each.
// A search holds its table and at most 3 MiB more, and needs 512 KiB of stack.
namespace qiguan::bots {

inline constexpr int kWeakestLevel = 1;
inline constexpr int kStrongestLevel = 8;
inline constexpr int kMaxDepth = 64;
inline constexpr std::size_t kMaxMoves = 10'000;
inline constexpr std::size_t kDefaultTableBytes = std::size_t{16} << 20;

// A game so far. A search throws std::invalid_argument, naming the cause, for an unknown game or rule, a bad
// position, an illegal move or more than kMaxMoves moves.
struct Situation {
  std::string game;
  std::string rule;   // empty for the game's default
  std::string start;  // a FEN; empty for the standard start
  std::vector<std::string> moves;
  // Look for a move even if repetition or a drawing rule has ended the game, for an arbiter with other rules.
  bool play_on = false;
  std::string opening = {};  // the name of an opening rule, whose decisions are then among the moves
};

struct Analysis {
  // The move to play and the play expected after it, all legal. Empty exactly when the game is over.
  std::vector<std::string> line;
  // For the side to move, which can expect 1 / (1 + e^(-score / 300)) of a point. A forced result
  // is beyond ±29,000, and anything else within ±10,000.
  int score = 0;
  // Within how many plies a forced result comes; the sign of `score` tells whose it is.
  std::optional<int> plies_to_end;
  int depth = 0;
  std::uint64_t nodes = 0;
  // The next best moves, each with its own line and score, if the budget asked for several lines.
  std::vector<Analysis> alternatives = {};
};

// A search ends at the first limit that it meets, and has a legal move however early that is.
struct Budget {
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
  int depth = kMaxDepth;
  // Which of the legal moves to consider. Ignored if it leaves none.
  std::function<bool(const std::string&)> considers;
  // Asked every 512 nodes, which is about a millisecond.
  std::function<bool()> should_stop;
  // Told of each finished depth; answers whether to start another.
  std::function<bool(const Analysis&)> should_deepen;
  // How many of the best moves to give a line for.
  int lines = 1;
};

// The move of a bot. Lower levels spend less than the budget, and their scores are not to be trusted. The
// same arguments give the same move unless `should_stop` cuts in. Its table is at most kDefaultTableBytes.
Analysis choose_move(const Situation& situation, int level, std::uint64_t seed, const Budget& budget);

// Searches at full strength, without chance. It remembers what it found, which speeds up related positions.
class Analyst {
 public:
  explicit Analyst(std::size_t table_bytes = kDefaultTableBytes);
  ~Analyst();

  Analysis analyse(const Situation& situation, const Budget& budget);

  // An analyst that shares this one's table. On another thread it speeds up this one's search of the same
  // situation, if it starts after the first depth of that search and ends before the next search.
  std::unique_ptr<Analyst> make_helper() const;

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

// Throws what a search of the situation would.
void validate(const Situation& situation);

}  // namespace qiguan::bots
