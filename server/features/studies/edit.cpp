#include "server/features/studies/edit.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "server/features/accounts/account_table.hpp"
#include "server/features/library/entry.hpp"
#include "server/features/studies/limits.hpp"
#include "server/features/studies/study_table.hpp"
#include "server/features/studies/tree.hpp"

namespace qiguan::studies {

Edit::Edit(store::Sql& sql, const std::string& study_id, const std::string& user_id)
    : sql_(sql), head_(load_head(sql, study_id)), role_(role_in(sql, head_, user_id)) {}

void Edit::require(Role least) const {
  if (role_ >= least) return;
  if (least == Role::leader)
    throw Refusal(Code::forbidden, "Only the study's leader may do that.", "not_leader");
  throw Refusal(Code::forbidden, "The study's leader has not let you do that.", "not_editor");
}

void Edit::go_to(NodeId node_id) {
  if (std::exchange(head_.position, node_id) != node_id && !change_) change_.emplace();
}

std::vector<NodeId> Edit::play(NodeId parent, const std::vector<std::string>& moves) {
  require(Role::mover);
  std::vector<NodeId> ids;
  std::vector<Node> added;
  Node last = load_node(sql_, head_.id, parent);
  for (const std::string& move : moves) {
    std::optional<Node> known = added.empty() ? find_child(sql_, head_.id, last.id, move) : std::nullopt;
    if (known) {
      last = std::move(*known);
    } else {
      last = child_of(head_, last, move);
      last.id = ++head_.last_node_id;
      ++head_.moves;
      head_.bytes += bytes_of(last);
      added.push_back(last);
    }
    ids.push_back(last.id);
  }
  if (!added.empty()) {
    require_within_limits(head_);
    insert_nodes(sql_, head_.id, added);
    change_ = Change{.kind = Change::Kind::moves, .nodes = std::move(added)};
  }
  if (role_ == Role::leader || parent == head_.position) go_to(last.id);
  return ids;
}

void Edit::comment(NodeId node_id, const std::string& text) {
  require(Role::editor);
  const Node before = load_node(sql_, head_.id, node_id);
  Node after = before;
  after.comment = text;
  replace_notes(before, std::move(after), Change::Kind::comment);
}

void Edit::draw(NodeId node_id, const std::vector<std::string>& shapes) {
  require(Role::mover);
  const Node before = load_node(sql_, head_.id, node_id);
  Node after = before;
  after.marks = redrawn(before.marks, head_.game, shapes);
  replace_notes(before, std::move(after), Change::Kind::marks);
}

void Edit::replace_notes(const Node& before, Node after, Change::Kind kind) {
  if (after.comment == before.comment && after.marks == before.marks) return;
  const std::int64_t growth = bytes_of(after) - bytes_of(before);
  head_.bytes += growth;
  if (growth > 0) require_within_limits(head_);
  save_notes(sql_, head_.id, after);
  change_ = Change{.kind = kind, .node = std::move(after)};
}

void Edit::promote(NodeId node_id) {
  require(Role::editor);
  const Node node = load_node(sql_, head_.id, node_id);
  const std::vector<NodeId> forks = forks_towards(load_nodes(sql_, head_.id), node_id);
  if (forks.empty()) return;
  // Below every id, and below the place of any earlier promotion.
  for (const NodeId fork : forks) set_place(sql_, head_.id, fork, -1 - head_.version);
  change_ = Change{.kind = Change::Kind::promoted, .node = node};
}

void Edit::cut(NodeId node_id, std::optional<std::int64_t> moves_seen) {
  require(Role::editor);
  const Node node = load_node(sql_, head_.id, node_id);
  if (!node.parent) throw Refusal(Code::bad_request, "The start position can't be deleted.");
  const std::vector<Node> branch = branch_from(load_nodes(sql_, head_.id), node_id);
  if (moves_seen && std::ssize(branch) > *moves_seen)
    throw Refusal(Code::conflict, "Someone has added moves there meanwhile.", "branch_grew");
  erase_nodes(sql_, head_.id, branch);
  head_.moves -= std::ssize(branch);
  for (const Node& erased : branch) head_.bytes -= bytes_of(erased);
  if (std::ranges::count(branch, head_.position, &Node::id) > 0) head_.position = *node.parent;
  change_ = Change{.kind = Change::Kind::deleted, .node = node};
}

void Edit::show(NodeId node_id) {
  require(Role::leader);
  go_to(load_node(sql_, head_.id, node_id).id);
}

void Edit::grant(const std::string& user_id, Role role) {
  require(Role::leader);
  const std::optional<User> user = accounts::find_user(sql_, user_id);
  if (!user) throw accounts::no_such_user();
  const Role before = role_in(sql_, head_, user_id);
  if (before == Role::leader) throw Refusal(Code::bad_request, "The leader keeps their role.");
  if (before == role) return;
  if (before == Role::follower && count_roles(sql_, head_.id) >= kMaxRoles) {
    throw Refusal(Code::forbidden, fmt::format("Up to {} people have a role in a study.", kMaxRoles),
                  "too_many_roles");
  }
  set_role(sql_, head_.id, user_id, role);
  const Member member{*user, role};
  change_ = Change{.kind = Change::Kind::role, .member = member};
}

void Edit::rename(const std::string& title) {
  require(Role::leader);
  if (title == head_.title) return;
  records::Record record;
  record.tags = load_tags(sql_, head_.id);
  head_.bytes -= static_cast<std::int64_t>(library::note_bytes("", record.tags));
  record.set_tag("Title", title);
  head_.bytes += static_cast<std::int64_t>(library::note_bytes("", record.tags));
  head_.title = title;
  save_tags(sql_, head_.id, record.tags);
  change_ = Change{.kind = Change::Kind::title};
}

void Edit::close() {
  require(Role::leader);
  erase_study(sql_, head_.id);
  change_ = Change{.kind = Change::Kind::closed};
}

std::optional<Edit::Outcome> Edit::finish(Ms now_ms) {
  if (!change_) return std::nullopt;
  ++head_.version;
  head_.changed_at = now_ms;
  save_head(sql_, head_);
  return Outcome{head_, std::move(*change_)};
}

}  // namespace qiguan::studies
