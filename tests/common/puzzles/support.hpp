#pragma once

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "common/puzzles/puzzle.hpp"

namespace qiguan::puzzles {

inline std::vector<std::string> moves_in(const std::string& text) {
  std::istringstream words(text);
  std::vector<std::string> moves;
  for (std::string word; words >> word;) moves.push_back(word);
  return moves;
}

inline std::vector<Puzzle> stock_of(const std::string& game) {
  std::ifstream file(QIGUAN_STOCK "/" + game + ".tsv");
  std::vector<Puzzle> stock;
  for (std::string line; std::getline(file, line);) stock.push_back(parse_puzzle(line));
  return stock;
}

inline bool plainly_wins(game::Game& game, int within);

// By the rooms' own rules, with nothing left out and nothing remembered.
inline bool plainly_wins_by(game::Game& game, const std::string& move, int within) {
  const int defender = 1 - game.turn();
  const auto has_won = [&] { return game.outcome() == game::loss_for(defender, game.outcome().reason); };
  const auto loses = [&](const std::string& reply) {
    game.play(reply);
    const bool lost = game.outcome().over() ? has_won() : plainly_wins(game, within - 1);
    game.take_back();
    return lost;
  };
  game.play(move);
  const bool wins =
      game.outcome().over() ? has_won() : within > 1 && std::ranges::all_of(game.legal(), loses);
  game.take_back();
  return wins;
}

inline bool plainly_wins(game::Game& game, int within) {
  return std::ranges::any_of(game.legal(),
                             [&](const std::string& move) { return plainly_wins_by(game, move, within); });
}

// 0 if there is none.
inline int plainly_shortest(game::Game& game, int within) {
  for (int length = 1; length <= within; ++length) {
    if (plainly_wins(game, length)) return length;
  }
  return 0;
}

}  // namespace qiguan::puzzles
