#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/gomoku_draft.hpp"

namespace qiguan::records {

// What the parentheses, nodes and properties of one SGF game mean.
class SgfGame {
 public:
  explicit SgfGame(const TextStream& stream) : draft_(&stream) {}

  void open();
  void close();
  void begin_node();
  // One value of a property, which is named in upper case.
  void add(std::string_view name, std::string_view value);

  bool is_open() const { return depth_ > 0; }
  Draft& draft() { return draft_; }

 private:
  void add_move(gomoku::Colour colour, std::string_view value);
  void add_stones(std::optional<gomoku::Colour> colour, std::string_view value);
  void add_information(std::string_view name, std::string_view value);
  void add_note(Tag note);
  void flush_notes();

  GomokuDraft draft_;
  NodeId node_ = kRoot;
  std::size_t depth_ = 0;
  std::vector<NodeId> branch_points_;
  std::size_t nodes_ = 0;
  bool node_has_move_ = false;
  bool variation_has_move_ = true;
  std::vector<Tag> held_notes_;  // comments and marks that stand before their move
};

}  // namespace qiguan::records
