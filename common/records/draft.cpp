#include "common/records/draft.hpp"

#include <algorithm>
#include <utility>

#include "common/records/limits.hpp"
#include "common/records/tags.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

std::string name_from_tags(const Record& record) {
  const bool gomoku = record.game == kGomoku;
  const std::string_view first = record.tag(gomoku ? "Black" : "Red");
  const std::string_view second = record.tag(gomoku ? "White" : "Black");
  if (!first.empty() && !second.empty()) return excerpt(first) + " - " + excerpt(second);
  return excerpt(record.tag("Title").empty() ? record.tag("Event") : record.tag("Title"));
}

}  // namespace

std::string excerpt(std::string_view text) {
  constexpr int kLongestExcerpt = 40;
  std::string shown;
  for (int count = 0; count < kLongestExcerpt && !text.empty(); ++count) {
    const text::Character next = text::first_character(text);
    const bool control = next.code < U' ' || (next.code >= 0x7F && next.code < 0xA0);
    text::append_character(shown, control ? U' ' : next.code);
    text.remove_prefix(next.size);
  }
  return text.empty() ? shown : shown + "…";
}

std::string too_long_message() {
  return "the game is longer than " + std::to_string(kMaxGameBytes >> 20) + " MiB";
}

std::string too_deep_message() {
  return "variations nest more than " + std::to_string(kMaxNesting) + " deep";
}

Draft::Draft(std::string_view game, const TextStream* stream)
    : stream_(stream), start_offset_(stream != nullptr ? stream->offset() : 0) {
  record_.game = game;
}

void Draft::set_tag(std::string_view name, std::string_view value) {
  if (value.empty() || record_.tags.size() > kMaxTags) return;
  if (!is_tag_name(name)) return add_comment(kRoot, std::string(name) + ": " + std::string(value));
  // Even a broken game keeps its tags, since they name it.
  if (stream_ != nullptr && stream_->offset() - start_offset_ > kMaxGameBytes) return;
  if (const TagNames* known = find_tag(&TagNames::pgn, name)) name = known->pgn;
  record_.set_tag(name, value);
  if (name == "Result") record_.set_tag(name, standard_result(record_.tag(name)).value_or(record_.tag(name)));
  if (record_.tags.size() > kMaxTags)
    fail("the game has more than " + std::to_string(kMaxTags) + " tags", Fault::too_large);
}

void Draft::add_comment(NodeId node, std::string_view comment) {
  if (!failed()) record_.add_comment(node, comment);
}

void Draft::add_mark(NodeId node, Tag mark) {
  if (++marks_ > kMaxMarks)
    fail("the game has more than " + std::to_string(kMaxMarks) + " marks", Fault::too_large);
  if (!failed()) record_.add_mark(node, std::move(mark));
}

NodeId Draft::add_move(NodeId parent, std::string move) {
  const std::uint32_t nesting = places_[parent].nesting + (record_.first_child(parent) == kNoNode ? 0 : 1);
  if (record_.move_count() == kMaxMoves)
    fail("the game has more than " + std::to_string(kMaxMoves) + " moves", Fault::too_large);
  if (nesting > kMaxNesting) fail(too_deep_message(), Fault::too_large);
  if (failed()) return parent;

  const NodeId near = places_[parent].jump;
  const NodeId far = places_[near].jump;
  const bool equal_steps = record_.ply(parent) - record_.ply(near) == record_.ply(near) - record_.ply(far);
  places_.push_back({equal_steps ? far : parent, nesting, in_variation(parent), is_cut(parent)});
  return record_.add_move(parent, std::move(move));
}

NodeId Draft::ancestor(NodeId node, std::size_t ply) const {
  if (record_.ply(node) < ply) return kNoNode;
  while (record_.ply(node) > ply) {
    const NodeId jump = places_[node].jump;
    node = record_.ply(jump) >= ply ? jump : record_.parent(node);
  }
  return node;
}

void Draft::fail(const std::string& cause, Fault fault) {
  if (!failure_.empty()) return;
  failure_ = cause;
  fault_ = fault;
  failure_line_ = line();
}

bool Draft::in_variation(NodeId parent) const {
  return main_line_ended_ || places_[parent].in_variation || record_.first_child(parent) != kNoNode;
}

std::string Draft::describe_move(NodeId parent, std::string_view move, const std::string& cause) const {
  return "(" + std::string(mover_after(parent)) + ", " + excerpt(move) + "): " + cause;
}

void Draft::fail_at_move(NodeId parent, std::string_view move, const std::string& cause) {
  if (failed()) return;
  failure_ply_ = record_.ply(parent) + 1;
  fail("ply " + std::to_string(failure_ply_) + (in_variation(parent) ? " of a variation " : " ") +
           describe_move(parent, move, cause),
       Fault::bad_move);
}

void Draft::report_cut(NodeId parent, std::string_view move, const std::string& cause) {
  const std::size_t ply = record_.ply(parent) + 1;
  const bool has_alternative = record_.next_sibling(record_.first_child(parent)) != kNoNode;
  const std::string what = places_[parent].in_variation || has_alternative ? "a variation" : "the game";
  warn({.kind = Warning::Kind::cut_variation,
        .message = what + " is cut at ply " + std::to_string(ply) + ' ' + describe_move(parent, move, cause),
        .text = excerpt(move),
        .ply = ply});
}

NodeId Draft::refuse_move(NodeId parent, std::string_view move, const std::string& cause) {
  if (!in_variation(parent)) fail_at_move(parent, move, cause);
  const NodeId node = add_move(parent, {});
  if (node == parent || is_cut(node)) return node;
  places_[node].cut = true;
  report_cut(parent, move, cause);
  return node;
}

void Draft::refuse_added(NodeId node, const std::string& cause) {
  const NodeId parent = record_.parent(node);
  places_[node].cut = true;
  if (places_[node].in_variation) return report_cut(parent, record_.move(node), cause);
  failure_ply_ = record_.ply(node);
  fail("ply " + std::to_string(failure_ply_) + ' ' + describe_move(parent, record_.move(node), cause),
       Fault::bad_move);
}

NodeId Draft::refuse_variation(const std::string& cause) {
  end_main_line();
  const NodeId node = add_move(kRoot, {});
  if (node == kRoot) return node;
  places_[node].cut = true;
  warn({.kind = Warning::Kind::cut_variation, .message = cause + ", so it is left out"});
  return node;
}

void Draft::warn(Warning warning) {
  if (warning.line == 0) warning.line = line();
  add_warning(record_, std::move(warning));
}

void add_warning(Record& record, Warning warning) {
  if (record.warnings.size() == kMaxWarnings) return;
  if (warning.line > 0) warning.message.insert(0, "line " + std::to_string(warning.line) + ": ");
  const bool of_text =
      warning.kind == Warning::Kind::unused_moves || warning.kind == Warning::Kind::unused_position;
  const auto same = [&](const Warning& given) {
    return given.kind == warning.kind && given.text == warning.text;
  };
  if (!of_text || std::ranges::none_of(record.warnings, same)) record.warnings.push_back(std::move(warning));
}

bool Draft::failed() {
  if (failure_.empty() && stream_ != nullptr && stream_->offset() - start_offset_ > kMaxGameBytes) {
    fail(too_long_message(), Fault::too_large);
  }
  return !failure_.empty();
}

Record Draft::finish() {
  if (!failed()) complete();
  if (failed()) throw BrokenGame(failure_, name_from_tags(record_), failure_line_, fault_, failure_ply_);
  return std::ranges::any_of(places_, &Place::cut) ? without_cut_moves() : std::move(record_);
}

Record Draft::without_cut_moves() {
  Record kept;
  kept.game = record_.game;
  kept.start = record_.start;
  kept.tags = std::move(record_.tags);
  kept.warnings = std::move(record_.warnings);
  std::vector<NodeId> ids(places_.size(), kRoot);
  for (NodeId node = kRoot; node < places_.size(); ++node) {
    if (is_cut(node)) continue;
    if (node != kRoot) ids[node] = kept.add_move(ids[record_.parent(node)], record_.move(node));
    kept.add_comment(ids[node], record_.comment(node));
    for (const Tag& mark : record_.marks(node)) kept.add_mark(ids[node], mark);
  }
  return kept;
}

}  // namespace qiguan::records
