#include "common/records/pgn/movetext_tree.hpp"

#include <algorithm>
#include <utility>

#include "common/records/drawings.hpp"
#include "common/records/limits.hpp"
#include "common/records/pgn/movetext_lexer.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = text::trim_front(text.substr(prefix.size()));
  return true;
}

// Circled or plain; 0 if there is none.
std::size_t take_count(std::string_view& text) {
  const text::Character next = text::first_character(text);
  const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, text::is_digit) - text.begin());
  const std::size_t count =
      digits > 0 ? text::whole_number(text.substr(0, digits)).value_or(0) : circled_number(next.code);
  if (count > 0) text = text::trim_front(text.substr(digits > 0 ? digits : next.size));
  return std::min(count, kMaxMoves);
}

}  // namespace

std::optional<VariationHeading> variation_heading_in(std::string_view line) {
  const bool bracketed = take_prefix(line, "【");
  if (!take_prefix(line, "变") && !take_prefix(line, "變")) return std::nullopt;
  const std::string folded = text::fold_width(line);
  std::string_view rest = folded;
  VariationHeading heading{.number = take_count(rest)};
  if (heading.number == 0) return std::nullopt;

  // With more variations than there are circled digits: 【变23-4-7】.
  if (bracketed && take_prefix(rest, "-")) {
    heading.parent = take_count(rest);
    take_prefix(rest, "0");
    if (take_prefix(rest, "-")) heading.round = take_count(rest);
  } else if (take_prefix(rest, "接")) {
    if (!take_prefix(rest, "变")) take_prefix(rest, "變");
    heading.parent = take_count(rest);
    rest.remove_prefix(std::min(rest.size(), rest.find("第")));
    take_prefix(rest, "第");
    const std::size_t count = take_count(rest);
    (take_prefix(rest, "回合") ? heading.round : heading.ply) = count;
    return heading;
  }
  take_prefix(rest, "】");
  take_prefix(rest, ":");
  return rest.empty() ? std::optional(heading) : std::nullopt;
}

void MovetextTree::play(std::string_view move) {
  if (heading_) enter_appended_variation();
  cursor_ = {draft_.play(cursor_.node, move)};
  red_skipped_ = false;
  flush_comment(cursor_.node);
}

void MovetextTree::refuse(std::string_view word) {
  if (heading_) enter_appended_variation();
  const NodeId node =
      draft_.refuse_move(cursor_.node, word, "this is not a move in Chinese, WXF or ICCS notation");
  cursor_ = {node};
  flush_comment(node);
}

void MovetextTree::skip_red_move() {
  red_skipped_ = true;
  if (draft_.record().move_count() == 0) draft_.expect_black_first();
}

void MovetextTree::comment(std::string_view text) {
  if (!heading_ && cursor_.replaced == kNoNode) return add_comment_with_drawings(draft_, cursor_.node, text);
  if (draft_.failed()) return;
  if (!held_comment_.empty()) held_comment_ += '\n';
  held_comment_ += text;
}

void MovetextTree::flush_comment(NodeId node) {
  if (!held_comment_.empty()) add_comment_with_drawings(draft_, node, std::exchange(held_comment_, {}));
}

void MovetextTree::open_variation() {
  if (outer_.size() == kMaxNesting) return draft_.fail(too_deep_message(), Fault::too_large);
  const NodeId replaced = cursor_.replaced == kNoNode ? cursor_.node : cursor_.replaced;
  outer_.push_back(cursor_);
  if (replaced == kRoot) return draft_.fail("a variation stands before the first move");
  cursor_ = {draft_.record().parent(replaced), replaced};
}

void MovetextTree::close_variation() {
  if (outer_.empty()) {
    return draft_.fail("a \")\" after ply " + std::to_string(draft_.record().ply(cursor_.node)) +
                       " closes no variation");
  }
  if (cursor_.replaced != kNoNode) flush_comment(cursor_.replaced);
  cursor_ = outer_.back();
  outer_.pop_back();
}

void MovetextTree::mark_variation(std::size_t number) {
  if (cursor_.node != kRoot && !heading_) marked_moves_.emplace(number, cursor_.node);
}

void MovetextTree::begin_appended_variation(const VariationHeading& heading) {
  finish();
  if (draft_.failed()) return;
  draft_.end_main_line();
  line_ends_[line_] = cursor_.node;
  line_ = heading.number;
  heading_ = heading;
  red_skipped_ = false;
}

// Only now is it known whether the variation replaces Red's or Black's move of its round.
void MovetextTree::enter_appended_variation() {
  const VariationHeading heading = *std::exchange(heading_, std::nullopt);
  const auto marked = marked_moves_.find(heading.number);
  const auto parent_end = line_ends_.find(heading.parent);
  std::size_t ply = heading.ply;
  if (heading.round > 0)
    ply = 2 * heading.round - (red_skipped_ ? 0 : 1) - (draft_.black_moves_first() ? 1 : 0);

  NodeId from = kNoNode;
  if (marked != marked_moves_.end() && (ply == 0 || draft_.record().ply(marked->second) == ply)) {
    from = draft_.record().parent(marked->second);
  } else if (ply > 0 && parent_end != line_ends_.end()) {
    from = draft_.ancestor(parent_end->second, ply - 1);
  }
  if (from == kNoNode)
    from = draft_.refuse_variation("variation " + std::to_string(heading.number) +
                                   " leaves the game at no known move");
  cursor_ = {from};
}

void MovetextTree::finish() {
  if (within_parentheses()) {
    draft_.fail("the variation at ply " + std::to_string(draft_.record().ply(outer_.back().node)) +
                " is never closed");
  }
  flush_comment(cursor_.node);
}

}  // namespace qiguan::records
