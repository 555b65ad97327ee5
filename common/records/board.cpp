#include "common/records/board.hpp"

#include "common/gomoku/fen.hpp"
#include "common/jieqi/fen.hpp"
#include "common/records/record.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/fen_spelling.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/notation.hpp"

namespace qiguan::records {
namespace {

// SplitMix64: the nth of a fixed series of random numbers.
std::uint64_t nth_key(int n) {
  std::uint64_t bits = static_cast<std::uint64_t>(n + 1) * 0xD1B54A32D192ED03;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

std::uint64_t stone_key(gomoku::Point point, gomoku::Colour colour) {
  return nth_key(colour * gomoku::kPointCount + point.row * gomoku::kSize + point.column);
}

std::uint64_t key_with_covers(const jieqi::Board& board) {
  std::uint64_t key = board.key() ^ nth_key(xiangqi::kNowhere);
  for (const xiangqi::Square square : xiangqi::kSquares) {
    if (jieqi::is_covered(board, square)) key ^= nth_key(square);
  }
  return key;
}

}  // namespace

Board::Board(std::string_view game, std::string_view fen) : position_(Stones{{}, 0}) {
  if (game == kXiangqi) {
    position_ = xiangqi::parse_fen(fen.empty() ? xiangqi::kStandardFen : xiangqi::plain_fen(fen));
  } else if (game == kJieqi) {
    position_ =
        std::make_shared<const jieqi::Position>(jieqi::parse_fen(fen.empty() ? jieqi::kStandardFen : fen));
  } else if (!fen.empty()) {
    auto& [position, key] = std::get<Stones>(position_);
    position = gomoku::parse_fen(fen);
    for (int i = 0; i < gomoku::kPointCount; ++i) {
      const gomoku::Point point = gomoku::nth_point(i);
      if (const auto colour = position.board.at(point)) key ^= stone_key(point, *colour);
    }
  }
}

const xiangqi::Position* Board::xiangqi_board() const {
  if (const auto* shared = std::get_if<Jieqi>(&position_)) return &(*shared)->board;
  return std::get_if<xiangqi::Position>(&position_);
}

std::uint64_t Board::key() const {
  if (const auto* shared = std::get_if<Jieqi>(&position_)) return key_with_covers((*shared)->board);
  if (const auto* pieces = std::get_if<xiangqi::Position>(&position_)) return pieces->key();
  return std::get<Stones>(position_).key ^ nth_key(2 * gomoku::kPointCount + turn());
}

std::string Board::fen() const {
  if (const auto* shared = std::get_if<Jieqi>(&position_))
    return jieqi::to_fen((*shared)->board, (*shared)->unseen);
  if (const auto* pieces = std::get_if<xiangqi::Position>(&position_)) return xiangqi::to_fen(*pieces);
  return gomoku::to_fen(std::get<Stones>(position_).position);
}

int Board::turn() const {
  if (const auto* pieces = xiangqi_board()) return pieces->turn();
  return std::get<Stones>(position_).position.turn;
}

bool Board::in_check() const {
  const auto* pieces = xiangqi_board();
  return pieces && xiangqi::in_check(*pieces);
}

bool Board::allows(std::string_view move) const {
  if (const auto* shared = std::get_if<Jieqi>(&position_)) return !(*shared)->objection_to(move);
  if (const auto* pieces = std::get_if<xiangqi::Position>(&position_)) {
    const auto squares = xiangqi::parse_iccs(move);
    return squares && xiangqi::is_legal(*pieces, *squares);
  }
  const auto point = gomoku::parse_point(move);
  return point && !std::get<Stones>(position_).position.board.at(*point);
}

bool Board::awaits_letter(std::string_view move) const {
  const auto* shared = std::get_if<Jieqi>(&position_);
  const auto squares = xiangqi::parse_iccs(move);
  return shared && squares && jieqi::is_covered((*shared)->board, squares->from) &&
         xiangqi::is_legal((*shared)->board, *squares);
}

std::string Board::notation(std::string_view move) const {
  const auto* pieces = xiangqi_board();
  return pieces ? xiangqi::to_chinese(*pieces, jieqi::move_in(move)) : std::string(move);
}

std::string Board::wxf(std::string_view move) const {
  const auto* pieces = xiangqi_board();
  return pieces ? xiangqi::to_wxf(*pieces, jieqi::move_in(move)) : std::string(move);
}

void Board::play(std::string_view move) {
  if (auto* shared = std::get_if<Jieqi>(&position_)) {
    auto next = std::make_shared<jieqi::Position>(**shared);
    next->play(move);
    *shared = std::move(next);
    return;
  }
  if (auto* pieces = std::get_if<xiangqi::Position>(&position_)) {
    pieces->play(xiangqi::parse_iccs(move).value());
    return;
  }
  auto& [position, key] = std::get<Stones>(position_);
  const gomoku::Point point = gomoku::parse_point(move).value();
  position.board.place(point, position.turn);
  key ^= stone_key(point, position.turn);
  position.turn = opponent(position.turn);
}

}  // namespace qiguan::records
