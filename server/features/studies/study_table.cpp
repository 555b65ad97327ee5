#include "server/features/studies/study_table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/features/accounts/account_table.hpp"
#include "server/features/studies/tree.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::studies {
namespace {

constexpr const char* kSelectHeads =
    "SELECT id, owner_id, game, rule, title, version, shown_node_id, last_node_id, moves, bytes, changed_at "
    "FROM studies WHERE ";
constexpr const char* kSelectNodes =
    "SELECT id, parent, move, notation, wxf, fen, comment, marks, in_check, place FROM study_nodes "
    "WHERE study_id = ?";
constexpr std::int64_t kNoParent = -1;

std::string encode_tags(const std::vector<records::Tag>& tags) {
  if (tags.empty()) return {};
  nlohmann::json pairs;
  for (const records::Tag& tag : tags) pairs.push_back(nlohmann::json::array({tag.name, tag.value}));
  return pairs.dump();
}

std::vector<records::Tag> decode_tags(const std::string& text) {
  std::vector<records::Tag> tags;
  if (text.empty()) return tags;
  for (const nlohmann::json& pair : nlohmann::json::parse(text))
    tags.push_back({pair.at(0).get<std::string>(), pair.at(1).get<std::string>()});
  return tags;
}

Head read_head(store::Row& row) {
  return {.id = row.text(),
          .owner_id = row.text(),
          .game = row.text(),
          .rule = row.text(),
          .title = row.text(),
          .version = row.number(),
          .position = static_cast<NodeId>(row.number()),
          .last_node_id = static_cast<NodeId>(row.number()),
          .moves = row.number(),
          .bytes = row.number(),
          .changed_at = row.number()};
}

// Leaves the row at its place.
Node read_node(store::Row& row) {
  const auto id = static_cast<NodeId>(row.number());
  const std::int64_t parent = row.number();
  return {.id = id,
          .parent = parent == kNoParent ? std::nullopt : std::optional(static_cast<NodeId>(parent)),
          .move = row.text(),
          .notation = row.text(),
          .wxf = row.text(),
          .fen = row.text(),
          .comment = row.text(),
          .marks = decode_tags(row.text()),
          .check = row.number() != 0};
}

std::vector<Member> load_members(store::Sql& sql, const Head& head) {
  std::vector<Member> members;
  const User leader = accounts::find_user(sql, head.owner_id).value_or(User{head.owner_id});
  members.push_back({leader, Role::leader});
  for (store::Row& row : sql.run("SELECT u.id, u.name, u.avatar, u.guest, r.role FROM study_roles r "
                                 "JOIN users u ON u.id = r.user_id WHERE r.study_id = ?",
                                 {head.id})) {
    members.push_back({store::read_user(row), static_cast<Role>(row.number())});
  }
  return members;
}

}  // namespace

void insert_study(store::Sql& sql, const Study& study, std::int64_t most) {
  const Head& head = study.head;
  if (sql.run("SELECT 1 FROM accounts WHERE user_id = ?" + sql.for_update(), {head.owner_id}).empty())
    throw Refusal(Code::unauthenticated, "That user has been deleted.");
  if (sql.run("SELECT COUNT(*) FROM studies WHERE owner_id = ?", {head.owner_id}).at(0).number() >= most) {
    throw Refusal(Code::forbidden, fmt::format("You may keep {} studies; delete one first.", most),
                  "too_many_studies");
  }
  sql.run(
      "INSERT INTO studies (id, owner_id, game, rule, title, version, shown_node_id, last_node_id, moves, "
      "bytes, changed_at, tags) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {head.id, head.owner_id, head.game, head.rule, head.title, head.version, std::int64_t{head.position},
       std::int64_t{head.last_node_id}, head.moves, head.bytes, head.changed_at, encode_tags(study.tags)});
  insert_nodes(sql, head.id, study.nodes);
}

Head load_head(store::Sql& sql, const std::string& id) {
  std::vector<store::Row> rows = sql.run(std::string(kSelectHeads) + "id = ?" + sql.for_update(), {id});
  if (rows.empty()) throw no_such_study();
  return read_head(rows.front());
}

// It takes no lock, so it reads again if an edit came between its statements. Where edits never pause, the
// tree is newer than its version says, and the reader hears of some changes that it has already.
Study load_study(store::Sql& sql, const std::string& id) {
  constexpr int kTries = 3;
  for (int tries = 1;; ++tries) {
    const Head head = load_head(sql, id);
    Study study{head, load_tags(sql, id), load_nodes(sql, id), load_members(sql, head)};
    if (load_head(sql, id).version == head.version || tries == kTries) return study;
  }
}

std::vector<Head> studies_of(store::Sql& sql, const std::string& owner_id) {
  std::vector<Head> heads;
  for (store::Row& row : sql.run(std::string(kSelectHeads) + "owner_id = ?", {owner_id}))
    heads.push_back(read_head(row));
  std::ranges::sort(heads, std::ranges::greater(), &Head::changed_at);
  return heads;
}

void save_head(store::Sql& sql, const Head& head) {
  sql.run(
      "UPDATE studies SET title = ?, version = ?, shown_node_id = ?, last_node_id = ?, moves = ?, bytes = ?, "
      "changed_at = ? WHERE id = ?",
      {head.title, head.version, std::int64_t{head.position}, std::int64_t{head.last_node_id}, head.moves,
       head.bytes, head.changed_at, head.id});
}

void erase_study(store::Sql& sql, const std::string& id) {
  sql.run("DELETE FROM studies WHERE id = ?", {id});
  sql.run("DELETE FROM study_nodes WHERE study_id = ?", {id});
  sql.run("DELETE FROM study_roles WHERE study_id = ?", {id});
}

std::vector<records::Tag> load_tags(store::Sql& sql, const std::string& id) {
  return decode_tags(store::only_text(sql.run("SELECT tags FROM studies WHERE id = ?", {id})).value_or(""));
}

void save_tags(store::Sql& sql, const std::string& id, const std::vector<records::Tag>& tags) {
  sql.run("UPDATE studies SET tags = ? WHERE id = ?", {encode_tags(tags), id});
}

Node load_node(store::Sql& sql, const std::string& id, NodeId node_id) {
  std::vector<store::Row> rows =
      sql.run(std::string(kSelectNodes) + " AND id = ?", {id, std::int64_t{node_id}});
  if (rows.empty())
    throw Refusal(Code::not_found, "The study has no such move; it may have been deleted.", "no_such_node");
  return read_node(rows.front());
}

std::optional<Node> find_child(store::Sql& sql, const std::string& id, NodeId parent,
                               const std::string& move) {
  std::vector<store::Row> rows =
      sql.run(std::string(kSelectNodes) + " AND parent = ? AND move = ?", {id, std::int64_t{parent}, move});
  return rows.empty() ? std::nullopt : std::optional(read_node(rows.front()));
}

std::vector<Node> load_nodes(store::Sql& sql, const std::string& id) {
  std::vector<std::pair<std::int64_t, Node>> placed;
  for (store::Row& row : sql.run(kSelectNodes, {id})) {
    Node node = read_node(row);
    placed.emplace_back(row.number(), std::move(node));
  }
  std::ranges::sort(placed, {}, [](const auto& entry) { return entry.first; });
  std::vector<Node> nodes;
  nodes.reserve(placed.size());
  for (auto& [place, node] : placed) nodes.push_back(std::move(node));
  return depth_first(std::move(nodes));
}

void insert_nodes(store::Sql& sql, const std::string& id, std::span<const Node> nodes) {
  store::Values values;
  for (const Node& node : nodes) {
    values.insert(values.end(), {id, std::int64_t{node.id}, node.parent ? *node.parent : kNoParent, node.move,
                                 node.notation, node.wxf, node.fen, node.comment, encode_tags(node.marks),
                                 std::int64_t{node.check}, std::int64_t{node.id}});
  }
  constexpr std::size_t kColumns = 11;
  sql.run_for_tuples(
      "INSERT INTO study_nodes (study_id, id, parent, move, notation, wxf, fen, comment, marks, in_check, "
      "place) VALUES ",
      kColumns, "", values);
}

void set_place(store::Sql& sql, const std::string& id, NodeId node_id, std::int64_t place) {
  sql.run("UPDATE study_nodes SET place = ? WHERE study_id = ? AND id = ?",
          {place, id, std::int64_t{node_id}});
}

void save_notes(store::Sql& sql, const std::string& id, const Node& node) {
  sql.run("UPDATE study_nodes SET comment = ?, marks = ? WHERE study_id = ? AND id = ?",
          {node.comment, encode_tags(node.marks), id, std::int64_t{node.id}});
}

void erase_nodes(store::Sql& sql, const std::string& id, std::span<const Node> nodes) {
  for (const Node& node : nodes)
    sql.run("DELETE FROM study_nodes WHERE study_id = ? AND id = ?", {id, std::int64_t{node.id}});
}

Role role_in(store::Sql& sql, const Head& head, const std::string& user_id) {
  if (user_id == head.owner_id) return Role::leader;
  std::vector<store::Row> rows =
      sql.run("SELECT role FROM study_roles WHERE study_id = ? AND user_id = ?", {head.id, user_id});
  return rows.empty() ? Role::follower : static_cast<Role>(rows.front().number());
}

std::size_t count_roles(store::Sql& sql, const std::string& id) {
  return sql.run("SELECT COUNT(*) FROM study_roles WHERE study_id = ?", {id}).at(0).number();
}

void set_role(store::Sql& sql, const std::string& id, const std::string& user_id, Role role) {
  sql.run("DELETE FROM study_roles WHERE study_id = ? AND user_id = ?", {id, user_id});
  if (role == Role::follower) return;
  sql.run("INSERT INTO study_roles (study_id, user_id, role) VALUES (?, ?, ?)",
          {id, user_id, static_cast<std::int64_t>(role)});
}

void erase_studies_of(store::Sql& sql, const std::string& user_id) {
  for (const std::string& id : store::first_column(
           sql.run("SELECT id FROM studies WHERE owner_id = ?" + sql.for_update(), {user_id})))
    erase_study(sql, id);
  sql.run("DELETE FROM study_roles WHERE user_id = ?", {user_id});
}

void transfer_studies(store::Sql& sql, const std::string& guest_id, const std::string& account_id) {
  for (const Head& head : studies_of(sql, guest_id)) set_role(sql, head.id, account_id, Role::follower);
  sql.run("UPDATE studies SET owner_id = ? WHERE owner_id = ?", {account_id, guest_id});
  for (store::Row& row : sql.run("SELECT r.study_id, s.owner_id, r.role FROM study_roles r "
                                 "JOIN studies s ON s.id = r.study_id WHERE r.user_id = ?",
                                 {guest_id})) {
    const Head head{.id = row.text(), .owner_id = row.text()};
    if (role_in(sql, head, account_id) == Role::follower)
      set_role(sql, head.id, account_id, static_cast<Role>(row.number()));
  }
  sql.run("DELETE FROM study_roles WHERE user_id = ?", {guest_id});
}

}  // namespace qiguan::studies
