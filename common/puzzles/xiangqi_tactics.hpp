#pragma once

#include <optional>

#include "common/xiangqi/position.hpp"

// What a move or two bring about in a position, with no regard to repetition. Each function leaves the
// position as it was.
namespace qiguan::puzzles {

// In the points of kMaterialGain; 0 for an empty point.
int value_of(xiangqi::Piece piece);
int material_lead(const xiangqi::Position& position, xiangqi::Side side);

bool is_check(xiangqi::Position& position, xiangqi::Move move);
// A move that checkmates or stalemates.
std::optional<xiangqi::Move> mating_move(xiangqi::Position& position);

// Whether the side that has just moved leads by `lead` and still does when all captures are played out, and
// is not mated at once.
bool holds_lead(xiangqi::Position& position, int lead);

}  // namespace qiguan::puzzles
