#pragma once

#include <optional>
#include <string_view>

#include "common/records/draft.hpp"
#include "common/records/position_cache.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::records {

// Takes moves in any notation, and checks only that each is legal: repetition and draws are not judged.
class XiangqiDraft final : public Draft {
 public:
  explicit XiangqiDraft(const TextStream* stream);

  // Only the board and the side count. Where the side is missing or junk, the first move decides.
  void set_start(std::string_view position) override;
  NodeId play(NodeId parent, std::string_view move) override;

  // A hint for when the first move could be either side's, or there is none.
  void expect_black_first() { black_expected_ = true; }
  bool black_moves_first() const { return setup_.turn == xiangqi::kBlack; }

 private:
  std::string_view mover_after(NodeId node) const override;
  void complete() override;

  void settle_start(std::string_view first_move);
  bool can_open(xiangqi::Side side, std::string_view move) const;
  std::optional<xiangqi::Side> side_named_by(std::string_view move) const;
  bool sides_are_swapped(NodeId parent, xiangqi::Side mover, std::string_view move);

  xiangqi::Setup setup_;
  bool side_is_clear_ = true;
  bool black_expected_ = false;
  std::optional<PositionCache> positions_;  // from the first move on
  NodeId last_in_wrong_numerals_ = kNoNode;
};

}  // namespace qiguan::records
