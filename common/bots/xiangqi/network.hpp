#pragma once

#include <array>
#include <cstdint>

#include "common/bots/xiangqi/point_set.hpp"
#include "common/bots/xiangqi/terms.hpp"

namespace qiguan::xiangqi {

// A network with one hidden layer. Each side sees the board twice, as it is and mirrored, through the same
// weights; each view sums a row for every piece and for every term of the side's play. Two lanes of the sum
// are its worth in the opening and in the ending, and the rest are hidden units.
struct Network {
  static constexpr int kLanes = 64;
  static constexpr int kPieceInputs = 2 * kPieceKindCount * kPointCount;
  static constexpr int kInputs = kPieceInputs + kConversion - kNearGeneral;
  static constexpr int kOne = 255;       // in a lane
  static constexpr int kOutputOne = 64;  // in an output weight
  using Row = std::array<std::int16_t, kLanes>;

  static constexpr int input_of(Side viewer, bool mirrored, Piece piece, Square square) {
    const int file = mirrored ? kFiles - 1 - file_of(square) : file_of(square);
    const int plane = (piece.side() != viewer) * kPieceKindCount + piece.kind();
    return plane * kPointCount + own_rank(viewer, square) * kFiles + file;
  }
  static constexpr int input_of(int term) { return kPieceInputs + term - kNearGeneral; }

  alignas(64) std::array<Row, kInputs> inputs;
  std::array<std::array<Row, 2>, 2> outputs;  // for the mover and the other; in the opening and the ending
  // By conversion term: how much of its lead a small army keeps, in 64ths.
  std::array<std::int16_t, kTermCount - kConversion> conversions;
};

const Network& trained_network();

// Evaluates with a network and the theory of endings. It keeps the pieces' sums from one position to the
// next, and updates them only for the pieces that have moved.
class NetworkEvaluator {
 public:
  // These give the same results.
  enum class Instructions : std::uint8_t { portable, avx2 };
  static Instructions fastest();

  // What is added to the lead of a side that theory says wins, and by what a drawn ending's lead is divided.
  static constexpr int kWonEnding = 500;
  static constexpr int kDrawnEnding = 32;

  explicit NetworkEvaluator(const Network& network, Instructions instructions = fastest());

  // For the side to move.
  int evaluate(const Position& position);

 private:
  int evaluate_portably(const Position& position);
  int evaluate_with_avx2(const Position& position);
  void follow(const Position& position);

  const Network& network_;
  Instructions instructions_;
  std::array<Square, kPieceIdCount> squares_;
  alignas(64) std::array<std::array<Network::Row, 2>, 2> sums_{};  // by viewer, then plain and mirrored
};

}  // namespace qiguan::xiangqi
