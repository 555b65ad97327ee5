#include "common/records/record.hpp"

#include <algorithm>
#include <utility>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

// Text as every format can hold it: valid UTF-8, `\n` between lines, no control characters, no padding.
std::string storable(std::string_view raw) {
  std::string stored;
  while (!raw.empty()) {
    const text::Character next = text::first_character(raw);
    raw.remove_prefix(next.size);
    if (next.code == U'\r') {
      if (!raw.starts_with('\n') && !raw.starts_with('\r')) stored += '\n';
    } else if (next.code == U'\n' || next.code == U'\t' ||
               (next.code >= U' ' && next.code != U'\x7F' && next.code != U'\uFEFF')) {
      text::append_character(stored, next.code);
    }
  }
  if (text::trim_front(stored).empty()) return {};
  constexpr std::string_view kPadding = " \t\n";
  stored.erase(stored.find_last_not_of(kPadding) + 1);
  stored.erase(0, stored.find_first_not_of(kPadding));
  return stored;
}

}  // namespace

std::string_view Record::tag(std::string_view name) const {
  const auto found = std::ranges::find(tags, name, &Tag::name);
  return found == tags.end() ? std::string_view{} : found->value;
}

void Record::set_tag(std::string_view name, std::string_view value) {
  std::string stored = storable(value);
  const auto found = std::ranges::find(tags, name, &Tag::name);
  if (found == tags.end()) {
    if (!stored.empty()) tags.push_back({std::string(name), std::move(stored)});
  } else if (stored.empty()) {
    tags.erase(found);
  } else {
    found->value = std::move(stored);
  }
}

void Record::set_player(int seat, std::string_view name) {
  if (game == kGomoku) {
    set_tag(seat == 0 ? "Black" : "White", name);
  } else {
    set_tag(seat == 0 ? "Red" : "Black", name);
  }
}

NodeId Record::add_move(NodeId parent, std::string move) {
  const auto added = static_cast<NodeId>(nodes_.size());
  nodes_.push_back({.move = std::move(move), .parent = parent, .ply = nodes_[parent].ply + 1});
  Node& above = nodes_[parent];
  (above.first_child == kNoNode ? above.first_child : nodes_[above.last_child].next_sibling) = added;
  above.last_child = added;
  return added;
}

void Record::add_comment(NodeId node, std::string_view text) {
  const std::string stored = storable(text);
  std::string& comment = nodes_[node].comment;
  if (!comment.empty() && !stored.empty()) comment += '\n';
  comment += stored;
}

void Record::add_mark(NodeId node, Tag mark) {
  mark.value = storable(mark.value);
  nodes_[node].marks.push_back(std::move(mark));
}

std::vector<std::string> Record::main_line() const {
  std::vector<std::string> moves;
  for (NodeId node = first_child(kRoot); node != kNoNode; node = first_child(node))
    moves.push_back(move(node));
  return moves;
}

bool Record::operator==(const Record& other) const {
  if (game != other.game || start != other.start || !std::ranges::is_permutation(tags, other.tags))
    return false;
  std::vector<std::pair<NodeId, NodeId>> pending{{kRoot, kRoot}};
  while (!pending.empty()) {
    const auto [mine, theirs] = pending.back();
    pending.pop_back();
    if (mine == kNoNode && theirs == kNoNode) continue;
    if (mine == kNoNode || theirs == kNoNode) return false;
    const Node& left = nodes_[mine];
    const Node& right = other.nodes_[theirs];
    if (left.move != right.move || left.comment != right.comment || left.marks != right.marks) return false;
    pending.emplace_back(left.next_sibling, right.next_sibling);
    pending.emplace_back(left.first_child, right.first_child);
  }
  return true;
}

}  // namespace qiguan::records
