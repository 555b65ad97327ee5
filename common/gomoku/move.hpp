#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/gomoku/point.hpp"

namespace qiguan::gomoku {

inline constexpr std::string_view kPass = "pass";
inline constexpr int kMostOffers = 10;

// A move under an opening rule. The stones and passes of a game, taken alone, alternate from Black's.
struct Move {
  enum class Verb : std::uint8_t {
    stone,    // h8; also keeps an offered stone
    pass,     // pass
    swap,     // swap: the players exchange colours
    stay,     // stay: they do not
    extend,   // extend: two more stones, and the opponent chooses
    declare,  // declare:3, the number of fifth stones to be offered
    offer,    // offer:h9
  };

  Verb verb = Verb::stone;
  Point point;
  int count = 0;

  // Whether the other colour is to play after it.
  constexpr bool is_on_board() const { return verb == Verb::stone || verb == Verb::pass; }
  constexpr bool operator==(const Move&) const = default;
};

// Only the strict forms above.
std::optional<Move> parse_move(std::string_view text);
std::string move_name(const Move& move);

// Whether it is a move that is neither a stone nor a pass. Takes any text.
bool is_decision(std::string_view text);

}  // namespace qiguan::gomoku
