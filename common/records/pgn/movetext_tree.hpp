#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/xiangqi_draft.hpp"

namespace qiguan::records {

// The line with which dpxq's text begins a variation below the game: 变②接变①第7回合.
struct VariationHeading {
  std::size_t number = 0;
  std::size_t parent = 0;  // 0 is the main line
  std::size_t round = 0;   // either of these may be given
  std::size_t ply = 0;
};

std::optional<VariationHeading> variation_heading_in(std::string_view line);

// Puts moves and comments at their place in the tree, in the order in which text gives them.
class MovetextTree {
 public:
  explicit MovetextTree(XiangqiDraft& draft) : draft_(draft) {}

  void play(std::string_view move);
  // For a word that stands in place of a move.
  void refuse(std::string_view word);
  void skip_red_move();
  void comment(std::string_view text);

  void open_variation();
  void close_variation();

  void mark_variation(std::size_t number);
  void begin_appended_variation(const VariationHeading& heading);

  void finish();

  NodeId last_move() const { return cursor_.node; }
  bool within_parentheses() const { return !outer_.empty(); }
  bool in_variation() const { return within_parentheses() || line_ != 0; }
  bool awaits_appended_variation() const { return heading_.has_value(); }

 private:
  struct Cursor {
    NodeId node = kRoot;        // the next move follows this one
    NodeId replaced = kNoNode;  // set in a variation that has no move yet
  };

  void enter_appended_variation();
  void flush_comment(NodeId node);

  XiangqiDraft& draft_;
  Cursor cursor_;
  std::vector<Cursor> outer_;
  std::string held_comment_;  // stands before a variation's first move
  bool red_skipped_ = false;

  std::size_t line_ = 0;
  std::optional<VariationHeading> heading_;
  std::map<std::size_t, NodeId> line_ends_;
  std::map<std::size_t, NodeId> marked_moves_;
};

}  // namespace qiguan::records
