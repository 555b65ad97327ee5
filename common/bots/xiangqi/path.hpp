#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/bots/search/score.hpp"
#include "common/xiangqi/position.hpp"
#include "common/xiangqi/ruling.hpp"

namespace qiguan::xiangqi {

constexpr bots::MoveCode code_of(Move move) {
  return static_cast<bots::MoveCode>(move.from << 8 | move.to);
}
constexpr Move move_of(bots::MoveCode code) {
  return {static_cast<Square>(code >> 8), static_cast<Square>(code & 0xFF)};
}

// A small number for a piece on a point, by which the search remembers moves. Guards and the general share
// the pawns' numbers, as they hardly share points.
inline constexpr int kNoArrival = 2 * 4 * kFiles * kRanks;
constexpr int arrival_of(Piece piece, Square square) {
  const int plane = piece.side() * 4 + std::clamp(+piece.kind(), +kElephant, +kPawn) % 4;
  return (plane * kRanks + rank_of(square)) * kFiles + file_of(square) - (piece.kind() == kGeneral ? 3 : 0);
}

// The game so far and the line being searched, which may hold passes.
class Path {
 public:
  Path(const Position& start, std::span<const Move> moves, Rule rule);

  Position& position() { return position_; }
  const Position& position() const { return position_; }
  // How far the search is from its root.
  int ply() const { return static_cast<int>(steps_.size()) - root_; }

  void play(Move move) {
    const std::uint64_t key = position_.key();
    const int earlier_reach = reach();
    const Piece piece = position_.at(move.from);
    const Undo undo = position_.play(move);
    std::uint64_t parts = part_keys() ^ part_keys_of(piece, move.from) ^ part_keys_of(piece, move.to);
    if (undo.captured) parts ^= part_keys_of(undo.captured, move.to) ^ material_key_of(undo.captured_id);
    steps_.push_back({key, parts, undo, undo.captured ? 0 : earlier_reach + 1, arrival_of(piece, move.to)});
  }
  void take_back() {
    position_.take_back(steps_.back().undo);
    steps_.pop_back();
  }
  void pass() {
    steps_.push_back({position_.key(), part_keys(), Undo{}, 0, kNoArrival});
    position_.pass();
  }
  void take_back_pass() {
    position_.pass();
    steps_.pop_back();
  }

  // Nothing for a pass, or before the game's first move.
  std::optional<Move> move_ago(std::size_t plies) const {
    if (plies > steps_.size()) return std::nullopt;
    const Move move = steps_[steps_.size() - plies].undo.move;
    return move.from == move.to ? std::nullopt : std::optional(move);
  }

  int arrival_ago(std::size_t plies) const {
    return plies > steps_.size() ? kNoArrival : steps_[steps_.size() - plies].arrival;
  }
  bool has_just_captured() const { return !steps_.empty() && steps_.back().undo.captured; }

  // Four hashes of 16 bits, of how these differ from the start: Red's horses, chariots and cannons, Black's,
  // the other pieces, and the material.
  std::uint64_t part_keys() const { return steps_.empty() ? 0 : steps_.back().part_keys; }

  int plies_to_quiet_limit() const { return quiet_limit_ - position_.quiet_plies(); }
  // The score for the side to move if repetition settles the line here.
  std::optional<int> repetition_score() const;
  // The ply, perhaps before the root, at which the present position first stood. Needs a repetition.
  int ply_of_first_occurrence() const;

 private:
  struct Step {
    std::uint64_t key_before;
    std::uint64_t part_keys;
    Undo undo;
    int reach;  // plies since a capture, a pass or the start, this one included
    int arrival;
  };

  static constexpr std::uint64_t short_hash(std::uint64_t number) {
    const std::uint64_t mixed = (number + 1) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 >> 48;
  }
  static constexpr std::uint64_t part_keys_of(Piece piece, Square square) {
    const int part = piece.kind() >= kHorse && piece.kind() <= kCannon ? +piece.side() : 2;
    return short_hash(arrival_of(piece, square)) << 16 * part;
  }
  static constexpr std::uint64_t material_key_of(PieceId id) { return short_hash(id) << 48; }

  int reach() const { return steps_.empty() ? 0 : steps_.back().reach; }
  std::optional<Side> offender_in_last(int plies) const;

  Position position_;
  Rule rule_;
  std::vector<Step> steps_;
  int root_ = 0;
  int quiet_limit_ = kQuietPlyLimit;
};

}  // namespace qiguan::xiangqi
