#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/records/gomoku_draft.hpp"

namespace qiguan::records {

// Whether a line begins a gomoku game as people paste it: `h8i9j8`, `1. h8 h9`, `黑H8 白I9`.
bool opens_gomoku_moves(std::string_view line);

// Such a game, fed line by line.
class GomokuText {
 public:
  // `head` has the tags, comment and warnings from above the moves, and `result` is as it was written there.
  GomokuText(const TextStream& stream, const Record& head, std::string_view result);

  // False, and takes nothing, if the line belongs to the next game.
  bool add_line(std::string_view line);
  Draft& draft() { return draft_; }

 private:
  bool ends_at(std::string_view line) const;
  void add_moves(std::string_view line);
  void add_number(std::size_t number);
  bool set_result(std::string_view text);

  GomokuDraft draft_;
  NodeId node_ = kRoot;
  std::size_t last_number_ = 0;
  bool begun_ = false;
  bool after_gap_ = false;
};

}  // namespace qiguan::records
