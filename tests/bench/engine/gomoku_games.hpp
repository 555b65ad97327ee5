#pragma once

#include <istream>
#include <ostream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::bench {

// A game that the expert learns from. As text it is a line: the rule, then three words for each ply.
struct TrainingGame {
  static constexpr std::string_view kUnsearched = "-";

  struct Ply {
    std::string played;
    std::string best{kUnsearched};
    int score = 0;
  };

  std::string rule;
  std::vector<Ply> plies;
};

inline std::ostream& operator<<(std::ostream& out, const TrainingGame& game) {
  out << game.rule;
  for (const auto& [played, best, score] : game.plies) out << ' ' << played << ' ' << best << ' ' << score;
  return out;
}

inline std::istream& operator>>(std::istream& in, TrainingGame& game) {
  std::string line;
  std::getline(in, line);
  std::istringstream words(line);
  words >> game.rule;
  game.plies.clear();
  for (TrainingGame::Ply ply; words >> ply.played >> ply.best >> ply.score;) game.plies.push_back(ply);
  return in;
}

}  // namespace qiguan::bench
