#include "common/bots/xiangqi/point_set.hpp"

#include <utility>

namespace qiguan::xiangqi::reach {
namespace {

using Offset = std::pair<int, int>;
constexpr std::array<Offset, 4> kStraight = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
constexpr std::array<Offset, 4> kDiagonal = {{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

// Empty if that is off the board.
PointSet point_beside(Square from, int files, int ranks) {
  const int file = file_of(from) + files;
  const int rank = rank_of(from) + ranks;
  return on_board(file, rank) ? kPoint[square_at(file, rank)] : 0;
}

Square gate_beside(Square from, int files, int ranks) {
  return point_beside(from, files, ranks) != 0 ? square_at(file_of(from) + files, rank_of(from) + ranks)
                                               : from;
}

Slide slide_from(int place, unsigned occupied) {
  Slide slide;
  for (const int step : {-1, 1}) {
    int passed = 0;
    for (int to = place + step; to >= 0 && to < kRanks && passed < 2; to += step) {
      (passed == 0 ? slide.direct : slide.screened) |= 1U << to;
      passed += static_cast<int>(occupied >> to & 1);
    }
  }
  return slide;
}

}  // namespace

Tables::Tables() {
  for (unsigned bits = 0; bits < first_file.size(); ++bits) {
    for (int place = 0; place < kRanks; ++place) {
      slides[place][bits] = slide_from(place, bits);
      if ((bits >> place & 1) != 0) first_file[bits] |= kPoint[square_at(0, place)];
    }
  }

  std::array<PointSet, 2> half{};
  for (const Square from : kSquares) {
    for (const Side side : {kRed, kBlack}) {
      if (in_palace(side, from)) palace[side] |= kPoint[from];
      pawn[side][from] = point_beside(from, 0, forward(side));
      if (across_river(side, from)) {
        pawn[side][from] |= point_beside(from, -1, 0) | point_beside(from, 1, 0);
      } else {
        half[side] |= kPoint[from];
      }
    }
  }

  for (const Square from : kSquares) {
    const Side home = across_river(kRed, from) ? kBlack : kRed;
    for (int way = 0; way < 4; ++way) {
      const auto [x, y] = kStraight[way];
      general[from] |= point_beside(from, x, y) & palace[home];
      horse[from].gates[way] = gate_beside(from, x, y);
      horse[from].targets[way] =
          point_beside(from, 2 * x + y, 2 * y + x) | point_beside(from, 2 * x - y, 2 * y - x);

      const auto [files, ranks] = kDiagonal[way];
      advisor[from] |= point_beside(from, files, ranks) & palace[home];
      elephant[from].gates[way] = horse_origins[from].gates[way] = gate_beside(from, files, ranks);
      elephant[from].targets[way] = point_beside(from, 2 * files, 2 * ranks) & half[home];
      horse_origins[from].targets[way] =
          point_beside(from, 2 * files, ranks) | point_beside(from, files, 2 * ranks);
    }
  }
}

const Tables kTables;

}  // namespace qiguan::xiangqi::reach
