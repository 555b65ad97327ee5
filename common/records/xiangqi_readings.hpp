#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/xiangqi/read_move.hpp"

namespace qiguan::records {

// Moves whose meaning only the rest of the game tells.

// Whether a move is in coordinates or SAN, where ranks count from 0 or, in some programs, from 1.
bool names_squares(std::string_view move);
// A move that counts ranks from 1, as read_move takes it. It is no move if it has a rank 0.
std::string with_ranks_from_zero(std::string_view move);
xiangqi::MoveReading read_written(const xiangqi::Position& position, std::string_view move,
                                  bool ranks_from_one);

// How many of the moves can be played in turn.
std::size_t playable_plies(xiangqi::Position position, std::span<const std::string> moves,
                           bool ranks_from_one);
// The same from the standard start, however the ranks are counted.
std::size_t playable_opening(std::span<const std::string> moves);

// The one choice after which the later moves can be played; nothing if several or none go on, or when
// `steps` are used up. It counts them down.
std::optional<xiangqi::Move> choice_that_goes_on(const xiangqi::Position& position,
                                                 std::span<const xiangqi::Move> choices,
                                                 std::span<const std::string> later, bool ranks_from_one,
                                                 std::size_t& steps);

}  // namespace qiguan::records
