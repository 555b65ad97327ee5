#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/bots/gomoku/expert/model.hpp"
#include "common/bots/gomoku/expert/spots.hpp"

namespace qiguan::gomoku::expert {

// A position that keeps up to date each empty point's cross for either colour, and what they add to the
// network.
class Grid {
 public:
  static constexpr int kLargestEstimate = 2'900;

  Grid(const Position& position, Rule rule);

  Colour turn() const { return turn_; }
  std::uint64_t key() const { return now().key; }
  std::uint64_t key_after(Spot spot) const;
  Spots empty() const { return now().empty; }
  // kNoSpot for a pass, or a stone of the first position.
  Spot last_move(Colour colour) const { return now().last_moves[colour]; }

  // Passes if given kNoSpot.
  void play(Spot spot);
  void take_back();

  const Model& model(Colour colour) const { return *models_[colour]; }
  Cross cross(Colour colour, Spot spot) const { return now().sides[colour].crosses[spot]; }
  const Model::Entry& entry(Colour colour, Spot spot) const { return entries_[colour][cross(colour, spot)]; }
  // Valid until the next move.
  const SpotBytes& grades(Colour colour) const { return now().sides[colour].grades; }
  bool has_fouls(Colour colour) const { return renju_ && colour == kBlack; }
  bool allows(Colour colour, Spot spot) const { return !entry(colour, spot).may_be_foul || !is_foul(spot); }

  // These need a grade above kIdle, and count fouls too.
  Spots spots(Colour colour, Grade grade) const { return Spots::where(grades(colour), grade, grade); }
  Spots spots_from(Colour colour, Grade least) const {
    return Spots::where(grades(colour), least, kMakesFive);
  }
  int count(Colour colour, Grade grade) const { return static_cast<int>(counts_from(colour, grade) & 255); }
  bool has_at_least(Colour colour, Grade least) const { return counts_from(colour, least) != 0; }
  bool can_either_make_five() const { return count(kBlack, kMakesFive) + count(kWhite, kMakesFive) > 0; }

  // With a stone on `spot`, the colour could make five only on some of these.
  Spots completions(Colour colour, Spot spot) const;
  // Whether the opponent has an open four to make.
  bool is_threatened() const;
  // For a mover who is threatened: all else but a four of his own loses.
  Spots blocks() const;

  int stance(Colour colour) const;
  // For the side to move.
  int estimate() const;

 private:
  // A row, column or diagonal. Places along it count columns, or rows if it is a column.
  struct Line {
    std::array<std::uint64_t, 2> patterns{};
    std::array<std::uint16_t, 2> stones{};
    std::uint16_t off_board = 0xFFFF;
  };
  struct Side {
    std::array<Cross, kSpotCount> crosses{};
    SpotBytes grades{};
    std::uint64_t counts = 0;  // a byte for each grade above kIdle
    Units on_move;
    Units waiting;
  };
  // Copied for each move, which is quicker than undoing its many changes.
  struct State {
    std::array<Side, 2> sides;
    Spots empty;
    std::uint64_t key = 0;
    std::array<Spot, 2> last_moves{};
    std::array<Line, kDirectionCount> lines_before;
  };

  const State& now() const { return states_.back(); }
  std::uint64_t counts_from(Colour colour, Grade least) const {
    return now().sides[colour].counts >> 8 * (least - 1);
  }
  bool is_foul(Spot spot) const;
  void put(Spot spot, Colour colour);
  void spread(Colour viewer, Spot spot, const std::array<std::uint64_t, kDirectionCount>& differences);

  Board board_;  // kept only for judging fouls
  Colour turn_;
  bool renju_;
  Models models_;
  std::array<const Model::Entry*, 2> entries_;
  std::array<const std::uint64_t*, 2> stretches_;
  std::array<std::array<Line, 2 * kSize - 1>, kDirectionCount> lines_{};
  std::vector<State> states_;
};

}  // namespace qiguan::gomoku::expert
