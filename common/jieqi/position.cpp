#include "common/jieqi/position.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"

namespace qiguan::jieqi {
namespace {

// Takes its share of the random number, and leaves the rest for another draw.
char draw_letter(const Pool& pool, Side side, std::uint64_t& chance) {
  const auto total = static_cast<std::uint64_t>(pool.total(side));
  assert(total > 0);
  auto place = static_cast<int>(chance % total);
  chance /= total;
  for (const PieceKind kind : kCoveredKinds) {
    place -= pool[Piece(side, kind)];
    if (place < 0) return letter_of(Piece(side, kind));
  }
  return 0;
}

game::Objection bad_letter(Square square, const std::string& cause) {
  const std::string point = xiangqi::square_name(square);
  return {"bad_reveal", "The covered piece on " + point + ' ' + cause + '.', {point}};
}

std::optional<game::Objection> objection_to_letter(const Board& board, const Pool& possible, Square square,
                                                   char letter) {
  const Piece piece = piece_lettered(letter);
  const Side owner = board.at(square).side();
  if (piece.side() != owner)
    return bad_letter(square, owner == xiangqi::kRed ? "is Red's, and needs a capital letter"
                                                     : "is Black's, and needs a small letter");
  if (possible[piece] > 0) return std::nullopt;
  return bad_letter(square, "can be no " + std::string(name_of(piece.kind())) + ", as none is left");
}

}  // namespace

bool is_recorded_move(std::string_view text) {
  return xiangqi::parse_iccs(without_letters(text)) && text.size() <= 6 &&
         std::ranges::all_of(text.substr(4),
                             [](char letter) { return static_cast<bool>(piece_lettered(letter)); });
}

Move move_in(std::string_view recorded) {
  return xiangqi::parse_iccs(without_letters(recorded)).value();
}

game::Uncovered uncovered_by(const Board& board, std::string_view recorded) {
  const Move move = move_in(recorded);
  std::size_t next = without_letters(recorded).size();
  const auto letter_for = [&](Square square) {
    return is_covered(board, square) && next < recorded.size() ? recorded[next++] : '\0';
  };
  return {letter_for(move.from), letter_for(move.to)};
}

std::optional<game::Objection> objection_to_letters(const Board& board, const Unseen& unseen,
                                                    std::string_view recorded) {
  const Move move = move_in(recorded);
  const game::Uncovered uncovered = uncovered_by(board, recorded);
  if (without_letters(recorded).size() + uncovered.letters().size() != recorded.size())
    return game::Objection{"bad_reveal", "The move has more letters than it uncovers pieces."};
  if (is_covered(board, move.from)) {
    if (!uncovered.revealed) return bad_letter(move.from, "needs a fifth letter for what it turns out to be");
    if (auto objection = objection_to_letter(board, unseen.possible, move.from, uncovered.revealed))
      return objection;
  }
  if (!uncovered.captured) return std::nullopt;
  return objection_to_letter(board, unseen.possible, move.to, uncovered.captured);
}

std::optional<PieceKind> revealed_kind(const game::Uncovered& uncovered) {
  return uncovered.revealed ? std::optional(piece_lettered(uncovered.revealed).kind()) : std::nullopt;
}

game::Uncovered uncover(const Board& board, const Unseen& unseen, Move move, std::uint64_t chance) {
  const auto letter_for = [&](Square square) {
    return is_covered(board, square) ? draw_letter(unseen.possible, board.at(square).side(), chance) : '\0';
  };
  return {letter_for(move.from), letter_for(move.to)};
}

std::optional<game::Objection> Position::objection_to(std::string_view recorded) const {
  if (!is_recorded_move(recorded)) return malformed_move();
  if (auto objection = xiangqi::objection_to(board, move_in(recorded))) return objection;
  return objection_to_letters(board, unseen, recorded);
}

void Position::play(std::string_view recorded) {
  const Move move = move_in(recorded);
  const game::Uncovered uncovered = uncovered_by(board, recorded);
  board.play(move);
  if (const std::optional<PieceKind> kind = revealed_kind(uncovered)) board.transform(move.to, *kind, true);
  unseen.remove(uncovered);
}

game::Objection malformed_move() {
  return {"malformed", "A recorded move is two points and the letters of what it uncovered, such as a3a4R."};
}

}  // namespace qiguan::jieqi
