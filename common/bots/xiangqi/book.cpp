#include "common/bots/xiangqi/book.hpp"

#include <array>
#include <string_view>

namespace qiguan::xiangqi {
namespace {

constexpr auto kOpenings = std::to_array<std::string_view>({
    // Central cannon against screen horses
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8",
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 g7f5 b0c2 c9e7",
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 b0c2 b7b3",
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 g3g4 c6c5 b0a2 a6a5 b2c2 c7b5",
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 b0a2 g6g5 b2c2 a9b9 a0b0 b7b3",
    "h2e2 h9g7 h0g2 g6g5 i0h0 i9h9 h0h6 b9c7 b0c2 c6c5",
    // against sandwiched horses, the three-step tiger, and the same or the other cannon
    "h2e2 b9c7 h0g2 h7f7 i0h0 h9g7 g3g4 c6c5 b0a2 g9e7",
    "h2e2 h9g7 h0g2 i9h9 c3c4 h7i7 b0c2 b7e7",
    "h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 b0c2 i8d8 g3g4 b9c7",
    "h2e2 h7e7 h0g2 h9g7 i0i1 i9h9 i1d1 h9h5 b0c2 b9c7",
    "h2e2 h9g7 h0g2 i9h9 i0h0 h7h3 g3g4 b7e7 c3c4 b9c7",
    // Pawn
    "c3c4 b7c7 h2e2 c9e7 h0g2 c6c5",
    "c3c4 b7c7 h2e2 c9e7 b0a2 h9g7 a0b0 i9h9",
    "c3c4 g6g5 b0c2 h9g7 a0a1 c9e7",
    "c3c4 g6g5 h2g2 c9e7 h0i2 h9g7 i0h0 i9h9",
    "c3c4 g9e7 b0c2 g6g5 b2a2 b9c7 a0b0 a9b9",
    // Elephant
    "g0e2 h7e7 b0c2 h9g7 h0g2 i9h9 i0h0 b9c7",
    "g0e2 h7d7 h0g2 h9g7 i0h0 g6g5 c3c4 i9h9",
    "g0e2 b7d7 b0a2 b9c7 a0b0 a9b9",
    "g0e2 g6g5 c3c4 h9g7 b0c2 c9e7",
    // Horse
    "b0c2 c6c5 g3g4 b9c7 h0g2 a9a8",
    "b0c2 c6c5 b2a2 b9c7 a0b0 a9b9",
    // Cross-palace and palace-corner cannon
    "h2d2 h9g7 h0g2 i9h9 g3g4 c6c5",
    "h2d2 h7e7 h0g2 h9g7 i0h0 i9i8",
    "h2f2 h7e7 b0c2 h9g7 h0g2 i9h9",
});

}  // namespace

std::vector<std::string> book_moves(std::span<const std::string> played) {
  constexpr std::size_t kStride = 5;
  std::vector<std::string> moves;
  for (const std::string_view line : kOpenings) {
    if (line.size() <= kStride * played.size()) continue;
    for (const bool mirrored : {false, true}) {
      const auto move_at = [&](std::size_t ply) {
        std::string move(line.substr(kStride * ply, 4));
        for (const int file : {0, 2})
          move[file] = mirrored ? static_cast<char>('a' + 'i' - move[file]) : move[file];
        return move;
      };
      std::size_t ply = 0;
      while (ply < played.size() && move_at(ply) == played[ply]) ++ply;
      if (ply == played.size()) moves.push_back(move_at(ply));
    }
  }
  return moves;
}

}  // namespace qiguan::xiangqi
