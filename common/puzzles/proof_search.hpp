#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "common/puzzles/ranked_moves.hpp"
#include "common/puzzles/solver.hpp"

namespace qiguan::puzzles {

// A depth-first AND/OR search with iterative deepening at every node of the attacker's. `Board` is
// XiangqiBoard or GomokuBoard, and may leave out only moves that provably make no difference.
template <typename Board>
class ProofSearch final : public Solver {
 public:
  ProofSearch(const Puzzle& puzzle, std::uint64_t nodes, Breadth breadth)
      : board_(puzzle, breadth),
        table_(std::bit_floor(std::clamp<std::uint64_t>(nodes / 4, 64, kMostEntries))),
        most_nodes_(nodes) {}

  void play(std::string_view move) override { board_.play(Board::code_of(move)); }
  void take_back() override { board_.take_back(); }
  bool is_won() override { return board_.is_won(); }
  std::uint64_t nodes_used() const override { return nodes_; }

  std::optional<Win> shortest_win(int within) override {
    const Found found = attack(std::min(within, kDeepest));
    if (found.move == kNoMove) return std::nullopt;
    return Win{found.length, Board::name_of(found.move)};
  }

  Defence best_defence(int within) override {
    RankedMoves moves;
    board_.list_defences(0, moves);
    MoveCode longest = moves.take_best();
    for (int length = 1; length <= std::min(within, kDeepest); ++length) {
      const MoveCode escape = find_escape(length);
      if (escape == kNoMove) return {length, Board::name_of(longest)};
      longest = escape;
    }
    return {std::nullopt, Board::name_of(longest)};
  }

 private:
  static constexpr std::uint64_t kMostEntries = 1 << 18;
  static constexpr int kDeepest = 30;
  static constexpr int kNever = kDeepest + 1;

  struct Found {
    int length = kNever;
    MoveCode move = kNoMove;
  };

  // With the attacker to move, the bounds of his shortest win; with the defender, only the last escape.
  struct Entry {
    std::uint64_t key = 0;
    MoveCode move = kNoMove;
    std::uint8_t fails_within = 0;
    std::uint8_t wins_in = kNever;
  };

  // Plays a move for the length of a scope.
  class Trial {
   public:
    Trial(ProofSearch& search, MoveCode move) : board_(search.board_) {
      if (++search.nodes_ > search.most_nodes_) throw OutOfNodes();
      board_.play(move);
    }
    Trial(const Trial&) = delete;
    ~Trial() { board_.take_back(); }

   private:
    Board& board_;
  };

  Entry& slot(std::uint64_t key) { return table_[key & (table_.size() - 1)]; }

  Entry recall() {
    const std::uint64_t key = board_.key();
    return slot(key).key == key ? slot(key) : Entry{.key = key};
  }

  Found attack(int within) {
    if (const Standing standing = board_.standing(); standing != Standing::open || within == 0) {
      return {standing == Standing::won ? 0 : kNever};
    }
    if (within == 1) {
      const MoveCode move = board_.finishing_move();
      return {move == kNoMove ? kNever : 1, move};
    }
    Entry entry = recall();
    const std::uint64_t rulings = board_.rulings();
    while (entry.wins_in == kNever && entry.fails_within < within) {
      const int length = entry.fails_within + 1;
      entry.move = length == 1 ? board_.finishing_move() : find_attack(length);
      (entry.move == kNoMove ? entry.fails_within : entry.wins_in) = static_cast<std::uint8_t>(length);
    }
    // What the repetition rule decided depends on the way here, so it does not hold for a transposition.
    if (board_.rulings() == rulings) slot(entry.key) = entry;
    return entry.wins_in <= within ? Found{entry.wins_in, entry.move} : Found{};
  }

  // Needs a position with no shorter win.
  MoveCode find_attack(int length) {
    RankedMoves moves;
    board_.list_attacks(length, moves);
    moves.favour(attack_killers_[length], RankedMoves::kForcing / 2);
    while (const MoveCode move = moves.take_best()) {
      const Trial trial(*this, move);
      const Standing standing = board_.standing();
      if (standing == Standing::failed || !board_.may_win_within(length - 1)) continue;
      if (standing == Standing::won || find_escape(length - 1) == kNoMove)
        return attack_killers_[length] = move;
    }
    return kNoMove;
  }

  MoveCode find_escape(int within) {
    RankedMoves moves;
    board_.list_defences(within, moves);
    moves.favour(defence_killers_[within], RankedMoves::kForcing / 4);
    Entry entry = within > 1 ? recall() : Entry{};
    if (entry.move != kNoMove) moves.favour(entry.move, RankedMoves::kForcing / 2);
    while ((entry.move = moves.take_best()) != kNoMove) {
      const Trial trial(*this, entry.move);
      if (attack(within).length <= within) continue;
      if (within > 1) slot(entry.key) = entry;
      return defence_killers_[within] = entry.move;
    }
    return kNoMove;
  }

  Board board_;
  std::vector<Entry> table_;
  std::array<MoveCode, kDeepest + 1> attack_killers_{};  // the moves that worked last, by the length left
  std::array<MoveCode, kDeepest + 1> defence_killers_{};
  std::uint64_t nodes_ = 0;
  std::uint64_t most_nodes_;
};

}  // namespace qiguan::puzzles
