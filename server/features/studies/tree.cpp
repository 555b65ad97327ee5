#include "server/features/studies/tree.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "common/catalog.hpp"
#include "common/records/drawings.hpp"
#include "common/text/strings.hpp"
#include "server/base/unicode.hpp"
#include "server/features/library/entry.hpp"
#include "server/features/studies/limits.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::studies {
namespace {

std::string rule_of(const records::Record& record) {
  const auto& rules = game::kind_named(record.game)->rules;
  const auto named = std::ranges::find(rules, text::lower_case(record.tag("Rule")));
  return std::string(named == rules.end() ? rules.front() : *named);
}

std::string title_of(const records::Record& record) {
  const std::string_view title = record.tag("Title");
  return std::string(first_characters(title.substr(0, title.find('\n')), library::kMaxListedCharacters));
}

// The pieces and the turn, without the counters that would end a long line in a draw.
std::string bare_fen(const std::string& fen) {
  return fen.substr(0, fen.find(' ') + 2);
}

}  // namespace

Study study_of(const records::Record& record) {
  const Head head{.game = record.game,
                  .rule = rule_of(record),
                  .title = title_of(record),
                  .last_node_id = static_cast<NodeId>(record.move_count()),
                  .moves = static_cast<std::int64_t>(record.move_count()),
                  .bytes = static_cast<std::int64_t>(library::note_bytes("", record.tags))};
  require_within_limits(head);
  Study study{head, record.tags};
  const library::ParsedGame game{.record = record};
  for (std::optional<std::size_t> next = 0; next;) {
    library::TreePage page = library::tree_page(game, *next);
    for (Node& node : page.nodes) {
      study.head.bytes += bytes_of(node);
      study.nodes.push_back(std::move(node));
    }
    next = page.next;
  }
  require_within_limits(study.head);
  return study;
}

records::Record record_of(const Study& study) {
  records::Record record;
  record.game = study.head.game;
  record.tags = study.tags;
  if (const std::string& start = study.nodes.front().fen;
      start != game::kind_named(record.game)->standard_fen)
    record.start = start;
  std::map<NodeId, NodeId> in_record;
  for (const Node& node : study.nodes) {
    const NodeId id = node.parent ? record.add_move(in_record.at(*node.parent), node.move) : records::kRoot;
    in_record[node.id] = id;
    record.add_comment(id, node.comment);
    for (const records::Tag& mark : node.marks) record.add_mark(id, mark);
  }
  return record;
}

std::vector<Node> depth_first(std::vector<Node> nodes) {
  std::map<NodeId, std::vector<Node*>> children;
  std::vector<Node*> pending;
  for (Node& node : nodes) (node.parent ? children[*node.parent] : pending).push_back(&node);
  std::vector<Node> ordered;
  ordered.reserve(nodes.size());
  while (!pending.empty()) {
    Node& node = *pending.back();
    pending.pop_back();
    const std::vector<Node*>& next = children[node.id];
    pending.insert(pending.end(), next.rbegin(), next.rend());
    ordered.push_back(std::move(node));
  }
  return ordered;
}

std::vector<Node> branch_from(const std::vector<Node>& nodes, NodeId id) {
  std::vector<Node> branch;
  std::set<NodeId> ids;
  for (const Node& node : nodes) {
    if (node.id != id && !(node.parent && ids.contains(*node.parent))) continue;
    ids.insert(node.id);
    branch.push_back(node);
  }
  return branch;
}

std::vector<NodeId> forks_towards(const std::vector<Node>& nodes, NodeId id) {
  std::map<NodeId, NodeId> parents;
  std::map<NodeId, NodeId> first_children;
  for (const Node& node : nodes) {
    if (!node.parent) continue;
    parents[node.id] = *node.parent;
    first_children.try_emplace(*node.parent, node.id);
  }
  std::vector<NodeId> forks;
  for (NodeId at = id; at != records::kRoot; at = parents.at(at)) {
    if (first_children.at(parents.at(at)) != at) forks.push_back(at);
  }
  return forks;
}

Node child_of(const Head& head, const Node& parent, const std::string& move) {
  const game::Kind& kind = *game::kind_named(head.game);
  if (!kind.is_move(move))
    throw Refusal(Code::bad_request, fmt::format("That is not the form of a {} move.", kind.name),
                  "malformed");
  try {
    if (auto objection = kind.start(head.rule, bare_fen(parent.fen))->objection(move))
      throw rooms::illegal_move(std::move(*objection));
  } catch (const game::BadPosition& bad) {  // a record may have gone on under other rules
    throw Refusal(Code::illegal_move, bad.what(), bad.detail());
  }
  records::Board board(head.game, parent.fen);
  Node child = library::node_after(board, move);
  child.parent = parent.id;
  return child;
}

std::string plain_comment(const std::string& text) {
  records::Record record;
  record.add_comment(records::kRoot, text);
  return record.comment(records::kRoot);
}

std::vector<records::Tag> redrawn(std::vector<records::Tag> marks, const std::string& game,
                                  const std::vector<std::string>& shapes) {
  std::erase_if(marks, records::is_drawing);
  for (const std::string& shape : shapes) {
    std::optional<records::Tag> mark = records::mark_of_shape(game, shape);
    if (!mark) throw Refusal(Code::bad_request, "A shape is one point of the board, or two different ones.");
    if (std::ranges::count(marks, *mark) == 0) marks.push_back(std::move(*mark));
  }
  // The order in which every format gives them back.
  std::ranges::stable_partition(marks, [](const records::Tag& mark) { return mark.name != "AR"; });
  return marks;
}

std::int64_t bytes_of(const Node& node) {
  constexpr std::size_t kNamesAndNumbers = 100;
  return static_cast<std::int64_t>(kNamesAndNumbers + node.move.size() + node.notation.size() +
                                   node.wxf.size() + node.fen.size() +
                                   library::note_bytes(node.comment, node.marks));
}

void require_within_limits(const Head& head) {
  if (head.moves <= kMaxMoves && head.bytes <= kMaxBytes) return;
  throw Refusal(Code::forbidden,
                fmt::format("A study holds up to {} moves, and {} KiB with their comments.", kMaxMoves,
                            kMaxBytes / 1024),
                "study_full");
}

}  // namespace qiguan::studies
