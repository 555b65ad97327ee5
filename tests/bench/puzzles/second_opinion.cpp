#include "tests/bench/puzzles/second_opinion.hpp"

#include <sstream>
#include <stdexcept>
#include <vector>

namespace qiguan::bench {
namespace {

constexpr int kClearLead = 250;

struct Score {
  std::string unit;  // "cp" or "mate"
  int value = 0;
};

Score last_score(const std::vector<std::string>& answer) {
  constexpr std::string_view kLabel = " score ";
  Score score;
  for (const std::string& line : answer) {
    const std::size_t at = line.find(kLabel);
    if (at != std::string::npos)
      std::istringstream(line.substr(at + kLabel.size())) >> score.unit >> score.value;
  }
  return score;
}

// Fairy-Stockfish counts ranks from 1, and ICCS from 0.
std::string with_ranks_from_one(const std::string& move) {
  return move[0] + std::to_string(move[1] - '0' + 1) + move[2] + std::to_string(move[3] - '0' + 1);
}

}  // namespace

SecondOpinion::SecondOpinion(const std::string& command) : engine_(command) {
  engine_.ask("setoption name Hash value 2\nisready", "readyok");
}

bool SecondOpinion::confirms(const puzzles::Puzzle& puzzle) {
  const bool mates = puzzle.goal == puzzles::Goal::mate;
  const std::string limit = mates ? "nodes 100000 mate " + std::to_string(puzzle.length()) : "nodes 8000";
  const std::vector<std::string> answer =
      engine_.ask("position fen " + puzzle.fen + "\ngo " + limit, "bestmove");
  const Score score = last_score(answer);
  if (!mates) {
    return score.unit == "cp" && score.value >= kClearLead &&
           (answer.back() + ' ').starts_with("bestmove " + with_ranks_from_one(puzzle.line.front()) + ' ');
  }
  if (score.unit != "mate" || score.value <= 0) return false;
  if (score.value < puzzle.length()) throw std::logic_error("The engine mates sooner in " + puzzle.fen);
  return score.value == puzzle.length();
}

}  // namespace qiguan::bench
