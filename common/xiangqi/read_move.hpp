#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

struct MoveReading {
  enum class Status : std::uint8_t { ok, not_a_move, illegal, ambiguous };

  Status status = Status::not_a_move;
  Move move{};                // when ok
  std::string problem;        // otherwise: an English sentence, which does not quote the text
  std::vector<Move> choices;  // when ambiguous: the legal moves that fit

  bool ok() const { return status == Status::ok; }
};

// Finds the legal move that `text` names in Chinese, WXF, ICCS or XBoard's SAN, in any script, width or
// (except for SAN) letter case. The text is one move in UTF-8, with nothing around it.
MoveReading read_move(const Position& position, std::string_view text);

// How many bytes the move takes with which `text` starts, legal or not; 0 if it starts with none. This cuts
// text that runs together, such as 炮2平32.兵三进一. It looks at no more than 16 bytes.
std::size_t move_length(std::string_view text);

// The side that a Chinese move was written for, going by its numerals: 五 is Red's and 5 is Black's. People
// mix them, so read_move pays no heed; it is for a record that does not say who moves first.
std::optional<Side> side_suggested(std::string_view text);

}  // namespace qiguan::xiangqi
