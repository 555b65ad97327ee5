#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/jieqi/unseen.hpp"
#include "common/xiangqi/position.hpp"

// 揭棋 is played on a free xiangqi position. A covered piece is a confined one, of the kind that starts on
// its point, and a revealed piece roams. What a covered piece is gets drawn only when it moves or is taken.
namespace qiguan::jieqi {

using xiangqi::Move;
using xiangqi::Square;
using Board = xiangqi::Position;

inline constexpr int kQuietPlyLimit = 120;

inline bool is_covered(const Board& board, Square square) {
  return board.at(square) && !board.roams(square);
}

// A recorded move is ICCS, then the letter of a covered mover, then that of a covered piece that it took:
// `a3a4R`, `h2h9Pn`. One who does not know the latter leaves it out.
bool is_recorded_move(std::string_view text);
// These need a text of that form.
inline std::string_view without_letters(std::string_view recorded) {
  return recorded.substr(0, 4);
}
Move move_in(std::string_view recorded);
// These also need a legal move.
std::optional<game::Objection> objection_to_letters(const Board& board, const Unseen& unseen,
                                                    std::string_view recorded);
game::Uncovered uncovered_by(const Board& board, std::string_view recorded);

// What a mover becomes.
std::optional<PieceKind> revealed_kind(const game::Uncovered& uncovered);

// Draws from the possible pieces, each as likely as another. `chance` is a uniform random number.
game::Uncovered uncover(const Board& board, const Unseen& unseen, Move move, std::uint64_t chance);

// A position without history.
struct Position {
  Board board;
  Unseen unseen;

  // Takes any text. Repetition plays no part.
  std::optional<game::Objection> objection_to(std::string_view recorded) const;
  // Needs a recorded move that has no objection.
  void play(std::string_view recorded);
};

game::Objection malformed_move();

}  // namespace qiguan::jieqi
