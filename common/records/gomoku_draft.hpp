#pragma once

#include <optional>
#include <string_view>

#include "common/gomoku/board.hpp"
#include "common/records/draft.hpp"

namespace qiguan::records {

// Checks only that each stone goes on an empty point: a record seldom says under which rule it was played.
class GomokuDraft final : public Draft {
 public:
  explicit GomokuDraft(const TextStream* stream) : Draft(kGomoku, stream) {}

  void set_start(std::string_view position) override;
  NodeId play(NodeId parent, std::string_view move) override;

  // These two change the start position, so they need a game without moves. No colour clears the point.
  // For checking a record to be written; no reader takes a pass.
  NodeId pass(NodeId parent) { return add_move(parent, "pass"); }
  void set_stone(gomoku::Point point, std::optional<gomoku::Colour> colour);
  void set_first_mover(gomoku::Colour colour) { start_.turn = colour; }

  gomoku::Colour colour_after(NodeId node) const;

 private:
  std::string_view mover_after(NodeId node) const override;
  void complete() override;

  gomoku::Position start_;
};

}  // namespace qiguan::records
