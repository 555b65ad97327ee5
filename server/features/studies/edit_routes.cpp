#include <algorithm>
#include <functional>
#include <limits>

#include <fmt/core.h>

#include "server/base/unicode.hpp"
#include "server/features/studies/limits.hpp"
#include "server/features/studies/module.hpp"
#include "server/features/studies/tree.hpp"

namespace qiguan::studies {
namespace {

// What each counts against kChangesOfUser.
constexpr std::size_t kCostOfChange = 250;
constexpr std::size_t kCostOfShape = 32;
constexpr std::size_t kCostOfRearranging = 4000;  // which reads the whole tree

// A request whose reply says only that it was done.
struct PlainEdit {
  std::string id;
  std::size_t cost = kCostOfChange;
  std::function<void(Edit&)> make;
};

Task<> make_edit(Studies& studies, Caller& caller, const PlainEdit& request, JsonWriter&) {
  return studies.edit(caller.user().id, request.id, request.cost, request.make);
}

NodeId read_node_id(const Fields& fields, const char* name = "node_id") {
  return static_cast<NodeId>(fields.integer(name, 0, std::numeric_limits<NodeId>::max()));
}

struct PlayMoves {
  std::string id;
  NodeId parent = records::kRoot;
  std::vector<std::string> moves;
};

PlayMoves parse_move(const Fields& fields) {
  return {fields.text("study_id"), read_node_id(fields, "parent"), std::vector(1, fields.text("move"))};
}

PlayMoves parse_line(const Fields& fields) {
  return {fields.text("study_id"), read_node_id(fields, "parent"), fields.texts("moves", kMaxLineMoves)};
}

Task<std::vector<NodeId>> play_moves(Studies& studies, const Caller& caller, const PlayMoves& request) {
  std::vector<NodeId> ids;
  const std::function make = [&](Edit& edit) { ids = edit.play(request.parent, request.moves); };
  const std::size_t cost = kCostOfChange * std::max<std::size_t>(1, request.moves.size());
  co_await studies.edit(caller.user().id, request.id, cost, make);
  co_return ids;
}

Task<> play_move(Studies& studies, Caller& caller, const PlayMoves& request, JsonWriter& reply) {
  const std::vector<NodeId> ids = co_await play_moves(studies, caller, request);
  reply.field("node_id", ids.front());
}

Task<> play_line(Studies& studies, Caller& caller, const PlayMoves& request, JsonWriter& reply) {
  const std::vector<NodeId> ids = co_await play_moves(studies, caller, request);
  reply.field("node_ids", ids);
}

struct WriteText {
  std::string id;
  NodeId node_id = records::kRoot;
  std::string text;
};

WriteText parse_comment(const Fields& fields) {
  std::string text = fields.text("text", Fields::kAnyLength);
  if (count_characters(text) > kMaxCommentCharacters) {
    throw Refusal(Code::bad_request, fmt::format("A comment has up to {} characters.", kMaxCommentCharacters),
                  "too_long");
  }
  return {fields.text("study_id"), read_node_id(fields), std::move(text)};
}

// The filter sees the text as it will be stored, without the controls that could break up a word.
Task<> write_comment(Studies& studies, Caller& caller, const WriteText& request, JsonWriter&) {
  const std::string text = studies.publishable(caller.account(), plain_comment(request.text));
  const std::function make = [&](Edit& edit) { edit.comment(request.node_id, text); };
  co_await studies.edit(caller.user().id, request.id, kCostOfChange + text.size(), make);
}

WriteText parse_title(const Fields& fields) {
  return {.id = fields.text("study_id"), .text = library::read_title(fields)};
}

Task<> write_title(Studies& studies, Caller& caller, const WriteText& request, JsonWriter&) {
  const std::string title = studies.publishable(caller.account(), request.text);
  const std::function make = [&](Edit& edit) { edit.rename(title); };
  co_await studies.edit(caller.user().id, request.id, kCostOfChange + title.size(), make);
}

PlainEdit parse_draw(const Fields& fields) {
  const std::vector<std::string> shapes = fields.texts("shapes", kMaxShapes);
  return {fields.text("study_id"), kCostOfChange + kCostOfShape * shapes.size(),
          [shapes, node_id = read_node_id(fields)](Edit& edit) { edit.draw(node_id, shapes); }};
}

PlainEdit parse_promote(const Fields& fields) {
  return {fields.text("study_id"), kCostOfRearranging,
          [node_id = read_node_id(fields)](Edit& edit) { edit.promote(node_id); }};
}

PlainEdit parse_cut(const Fields& fields) {
  const auto moves_seen = fields.optional_integer("count", 1, kMaxMoves);
  return {fields.text("study_id"), kCostOfRearranging,
          [moves_seen, node_id = read_node_id(fields)](Edit& edit) { edit.cut(node_id, moves_seen); }};
}

PlainEdit parse_show(const Fields& fields) {
  return {fields.text("study_id"), kCostOfChange,
          [node_id = read_node_id(fields)](Edit& edit) { edit.show(node_id); }};
}

PlainEdit parse_grant(const Fields& fields) {
  const auto role =
      static_cast<Role>(std::ranges::find(kRoleNames, fields.text("role")) - kRoleNames.begin());
  if (role >= Role::leader) throw fields.must_be("role", "one of muted, follower, mover, editor");
  return {fields.text("study_id"), kCostOfChange,
          [role, user_id = fields.text("user_id")](Edit& edit) { edit.grant(user_id, role); }};
}

PlainEdit parse_delete(const Fields& fields) {
  return {fields.text("study_id"), kCostOfRearranging, &Edit::close};
}

}  // namespace

void Module::install_edit_routes(Registry& registry) {
  registry.route({"study.move", Access::user}, parse_move, play_move, studies_);
  registry.route({"study.line", Access::user}, parse_line, play_line, studies_);
  registry.route({"study.comment", Access::user}, parse_comment, write_comment, studies_);
  registry.route({"study.rename", Access::user}, parse_title, write_title, studies_);
  registry.route({"study.draw", Access::user}, parse_draw, make_edit, studies_);
  registry.route({"study.promote", Access::user}, parse_promote, make_edit, studies_);
  registry.route({"study.cut", Access::user}, parse_cut, make_edit, studies_);
  registry.route({"study.show", Access::user}, parse_show, make_edit, studies_);
  registry.route({"study.grant", Access::user}, parse_grant, make_edit, studies_);
  registry.route({"study.delete", Access::user}, parse_delete, make_edit, studies_);
}

}  // namespace qiguan::studies
