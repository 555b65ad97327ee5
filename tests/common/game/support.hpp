#pragma once

#include <algorithm>
#include <catch2/catch.hpp>
#include <fstream>
#include <memory>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/game.hpp"
#include "tests/support/reference.hpp"

namespace qiguan::testing {

using Texts = std::vector<std::string>;

inline Texts split(const std::string& text, char separator = ' ') {
  Texts parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

inline Texts sorted(Texts texts) {
  std::ranges::sort(texts);
  return texts;
}

// Empty, with a skip reported, when the outside data is absent.
inline Texts reference_lines(std::string_view file) {
  const auto path = reference_data(file);
  if (!path) return {};
  std::ostringstream content;
  content << std::ifstream(*path).rdbuf();
  Texts lines = split(content.str(), '\n');
  REQUIRE(lines.size() > 1);
  return lines;
}

inline std::vector<nlohmann::json> reference_cases(std::string_view file) {
  std::vector<nlohmann::json> cases;
  for (const std::string& line : reference_lines(file)) cases.push_back(nlohmann::json::parse(line));
  return cases;
}

// The rows of a tab-separated file, below its heading.
inline std::vector<Texts> reference_rows(std::string_view file) {
  const Texts lines = reference_lines(file);
  std::vector<Texts> rows;
  for (std::size_t i = 1; i < lines.size(); ++i) rows.push_back(split(lines[i] + '\t', '\t'));
  return rows;
}

inline void play_all(game::Game& game, const Texts& moves) {
  for (const std::string& move : moves) {
    if (const auto objection = game.objection_to_recorded(move)) FAIL(move << ": " << objection->message);
    game.play(move);
  }
}

// "1-0 checkmate", "* none".
inline std::string outcome_of(const game::Game& game) {
  return std::string(name_of(game.outcome().result)) + " " + std::string(name_of(game.outcome().reason));
}

// The word for why a move is refused; "none" if it is not.
inline std::string refusal_of(const game::Game& game, std::string_view move) {
  const auto objection = game.objection(move);
  return objection ? objection->detail : "none";
}

// The word for why `read` refuses a position; "none" if it does not.
template <typename Read>
std::string position_refusal(Read read, std::string_view fen) {
  try {
    read(fen);
    return "none";
  } catch (const game::BadPosition& error) {
    return error.detail();
  }
}

}  // namespace qiguan::testing
