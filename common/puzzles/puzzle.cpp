#include "common/puzzles/puzzle.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "common/catalog.hpp"
#include "common/game/text.hpp"

namespace qiguan::puzzles {
namespace {

constexpr std::array<std::string_view, 4> kGoalNames = {"mate", "material", "line", "best"};

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (auto word = game::take_field(text); !word.empty(); word = game::take_field(text))
    words.emplace_back(word);
  return words;
}

std::string take_column(std::string_view& text) {
  std::string column(text.substr(0, text.find('\t')));
  text.remove_prefix(std::min(column.size() + 1, text.size()));
  return column;
}

}  // namespace

std::string_view name_of(Goal goal) {
  return kGoalNames.at(static_cast<std::size_t>(goal));
}

std::optional<Goal> goal_named(std::string_view name) {
  const auto* found = std::ranges::find(kGoalNames, name);
  if (found == kGoalNames.end()) return std::nullopt;
  return static_cast<Goal>(found - kGoalNames.begin());
}

bool has_puzzles(std::string_view game) {
  return game == "xiangqi" || game == "gomoku";
}

std::unique_ptr<game::Game> start_of(const Puzzle& puzzle) {
  return game::kind_named(puzzle.game)->start(puzzle.rule, puzzle.fen);
}

std::optional<game::Objection> objection_to(const game::Game& game, std::string_view move) {
  if (move == "pass") return game::Objection{"malformed", "There is no passing in a puzzle."};
  return game.objection(move);
}

std::string to_text(const Puzzle& puzzle) {
  return puzzle.game + '\t' + puzzle.rule + '\t' + std::string(name_of(puzzle.goal)) + '\t' +
         std::to_string(puzzle.rating) + '\t' + joined(puzzle.themes) + '\t' + puzzle.fen + '\t' +
         joined(puzzle.line) + (puzzle.played.empty() ? "" : '\t' + puzzle.played);
}

Puzzle parse_puzzle(std::string_view text) {
  Puzzle puzzle;
  puzzle.game = take_column(text);
  puzzle.rule = take_column(text);
  const std::optional<Goal> goal = goal_named(take_column(text));
  puzzle.rating = std::stoi(take_column(text));
  puzzle.themes = words_of(take_column(text));
  puzzle.fen = take_column(text);
  puzzle.line = words_of(take_column(text));
  puzzle.played = text;
  if (!has_puzzles(puzzle.game) || !goal || puzzle.line.size() % 2 == 0) {
    throw std::invalid_argument("A puzzle needs a known game and goal, and an odd number of moves.");
  }
  puzzle.goal = *goal;
  return puzzle;
}

}  // namespace qiguan::puzzles
