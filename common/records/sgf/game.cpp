#include "common/records/sgf/game.hpp"

#include <algorithm>
#include <utility>

#include "common/records/limits.hpp"
#include "common/records/sgf/values.hpp"
#include "common/records/tags.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {

void SgfGame::open() {
  flush_notes();
  if (depth_ == kMaxNesting) draft_.fail(too_deep_message(), Fault::too_large);
  if (depth_ < kMaxNesting) branch_points_.push_back(node_);
  variation_has_move_ = depth_ == 0;
  ++depth_;
}

void SgfGame::close() {
  flush_notes();
  variation_has_move_ = true;
  if (--depth_ >= kMaxNesting) return;
  node_ = branch_points_.back();
  branch_points_.pop_back();
}

void SgfGame::begin_node() {
  if (variation_has_move_) flush_notes();
  ++nodes_;
  node_has_move_ = false;
}

void SgfGame::add(std::string_view name, std::string_view value) {
  if (name == "B" || name == "W") return add_move(name == "B" ? gomoku::kBlack : gomoku::kWhite, value);
  if (name == "AB" || name == "AW") return add_stones(name == "AB" ? gomoku::kBlack : gomoku::kWhite, value);
  if (name == "AE") return add_stones(std::nullopt, value);
  if (name == "C" || is_mark_name(name)) return add_note({std::string(name), std::string(value)});
  add_information(name, value);
}

void SgfGame::add_move(gomoku::Colour colour, std::string_view value) {
  if (draft_.record().move_count() == 0) draft_.set_first_mover(colour);
  const std::string written = (colour == gomoku::kBlack ? "B[" : "W[") + std::string(value) + ']';
  const std::optional<gomoku::Point> point = point_from_sgf(value);
  if (colour != draft_.colour_after(node_)) {
    node_ = draft_.refuse_move(node_, written, "this move is out of turn");
  } else if (!point) {
    const bool pass = value.empty() || value == "tt";
    // It is no mistake, so the game is kept as far as a record can hold it.
    if (pass && !draft_.in_variation(node_)) draft_.end_main_line();
    node_ = draft_.refuse_move(node_, written,
                               pass ? "a record cannot hold a pass" : "this is no point of the 15x15 board");
  } else {
    node_ = draft_.play(node_, point_name(*point));
  }
  node_has_move_ = variation_has_move_ = true;
  flush_notes();
}

// A value is a point, or two corners of a rectangle: `aa:cc`.
void SgfGame::add_stones(std::optional<gomoku::Colour> colour, std::string_view value) {
  if (value.empty()) return;
  if (draft_.in_variation(node_)) {
    node_ = draft_.refuse_move(node_, value, "only the start position can be set up");
    return;
  }
  if (draft_.record().move_count() > 0) {
    return draft_.fail("stones are placed or removed after ply " +
                       std::to_string(draft_.record().ply(node_)) +
                       "; only the start position can be set up");
  }
  const std::size_t colon = value.find(':');
  const auto first = point_from_sgf(value.substr(0, colon));
  const auto last = colon == std::string_view::npos ? first : point_from_sgf(value.substr(colon + 1));
  if (!first || !last)
    return draft_.fail("a stone is placed on " + excerpt(value) + ", which is no point of the board");
  for (int column = std::min(first->column, last->column); column <= std::max(first->column, last->column);
       ++column) {
    for (int row = std::min(first->row, last->row); row <= std::max(first->row, last->row); ++row) {
      draft_.set_stone({column, row}, colour);
    }
  }
}

// CA is often wrong, and AP, FF and ST describe the file, so they are passed over.
void SgfGame::add_information(std::string_view name, std::string_view value) {
  const std::string_view word = text::trim(value);
  if (name == "SZ") {
    if (!word.empty() && word != "15" && word != "15:15")
      draft_.fail("the board's size is " + excerpt(word) + "; gomoku here is 15x15");
  } else if (name == "GM") {
    // Editors made for Go write 1 for gomoku, and some others 5.
    if (!word.empty() && word != "4" && word != "1" && word != "5")
      draft_.fail("GM[" + excerpt(word) + "] is not gomoku");
  } else if (name == "PL") {
    const bool white = text::equal_ignoring_case(word, "W");
    if (draft_.record().move_count() == 0) draft_.set_first_mover(white ? gomoku::kWhite : gomoku::kBlack);
  } else if (name == "RE") {
    const Ending ending = ending_from_sgf(value);
    draft_.set_tag("Result", ending.result);
    draft_.set_tag("Termination", ending.termination);
  } else if (name == kSgfExtraTag) {
    const std::size_t colon = value.find(':');
    if (colon != std::string_view::npos) draft_.set_tag(value.substr(0, colon), value.substr(colon + 1));
  } else if (const TagNames* known = find_tag(&TagNames::sgf, name)) {
    draft_.set_tag(known->pgn, value);
  }
}

void SgfGame::add_note(Tag note) {
  if (held_notes_.size() == kMaxMarks) flush_notes();
  if (!draft_.failed()) held_notes_.push_back(std::move(note));
  // Some programs put every move into the first node, after the game's own comment.
  if (node_has_move_ || nodes_ <= 1) flush_notes();
}

void SgfGame::flush_notes() {
  for (Tag& note : held_notes_) {
    if (note.name == "C") {
      draft_.add_comment(node_, note.value);
    } else {
      draft_.add_mark(node_, std::move(note));
    }
  }
  held_notes_.clear();
}

}  // namespace qiguan::records
