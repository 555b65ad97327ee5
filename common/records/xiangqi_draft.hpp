#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/draft.hpp"
#include "common/records/position_cache.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::records {

// Takes moves in any notation, and checks only that each is legal: repetition and draws are not judged.
// From a move that can be read in more than one way, moves are kept as written until the game is whole.
class XiangqiDraft final : public Draft {
 public:
  // How coordinates and SAN count the ranks. Unless that is certain, the moves decide where they can.
  enum class Ranks : std::uint8_t { from_zero, from_one, likely_from_zero, likely_from_one, unknown };

  explicit XiangqiDraft(const TextStream* stream);

  // Only the board and the side count. Where the side is missing or junk, the first move decides.
  void set_start(std::string_view position) override;
  NodeId play(NodeId parent, std::string_view move) override;

  // A hint for when the first move could be either side's, or there is none.
  void expect_black_first() { black_expected_ = true; }
  bool black_moves_first() const { return setup_.turn == xiangqi::kBlack; }
  // Before any move. By default they count from zero.
  void set_ranks(Ranks ranks) { ranks_ = ranks; }

  // These say no and 0 where the position after the node is not known yet.
  bool has_board(NodeId node, std::string_view fen);
  std::size_t playable_after(NodeId node, std::span<const std::string> moves);

 private:
  std::string_view mover_after(NodeId node) const override;
  void complete() override;

  void begin(std::string_view first_move);
  bool is_known(NodeId node) const;
  std::vector<std::string> line_from(NodeId node, std::size_t most) const;
  void settle_ranks();
  void settle_written_moves();
  void settle_start(std::string_view first_move);
  bool can_open(xiangqi::Side side, std::string_view move) const;
  std::optional<xiangqi::Side> side_named_by(std::string_view move) const;
  bool sides_are_swapped(NodeId parent, NodeId node, xiangqi::Side mover, std::string_view move);

  xiangqi::Setup setup_;
  xiangqi::Side stated_turn_ = xiangqi::kRed;
  Ranks ranks_ = Ranks::from_zero;
  NodeId first_written_ = kNoNode;          // this node and all later ones hold their moves as written
  std::vector<std::size_t> written_lines_;  // where each of them stood
  bool side_is_clear_ = true;
  bool black_expected_ = false;
  std::optional<PositionCache> positions_;  // from the first move on
  NodeId last_in_wrong_numerals_ = kNoNode;
};

}  // namespace qiguan::records
