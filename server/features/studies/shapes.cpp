#include "server/features/studies/shapes.hpp"

#include <array>

#include "server/features/library/shapes.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::studies {
namespace {

void write_nodes(rpc::JsonWriter& out, const std::vector<Node>& nodes) {
  out.objects("nodes", nodes, [&](const Node& node) { library::write_record_node(out, node); });
}

void write_member(rpc::JsonWriter& out, const Member& member) {
  rpc::add_user(out, "user", member.user);
  out.field("role", name_of(member.role));
}

}  // namespace

void write_head(rpc::JsonWriter& out, const Head& head) {
  out.field("id", head.id).field("game", head.game).field("rule", head.rule).field("title", head.title);
  out.field("moves", head.moves).field("changed_at", head.changed_at);
}

void write_study(rpc::JsonWriter& out, const Study& study) {
  write_head(out, study.head);
  out.field("version", study.head.version).field("position", study.head.position);
  library::write_record_tags(out, "tags", study.tags);
  out.objects("members", study.members, [&](const Member& member) { write_member(out, member); });
  write_nodes(out, study.nodes);
}

void write_change(rpc::JsonWriter& out, const Head& head, const Change& change) {
  using Kind = Change::Kind;
  constexpr std::array<std::string_view, 9> kNames{"position", "moves", "comment", "marks", "promoted",
                                                   "deleted",  "role",  "title",   "closed"};
  out.field("type", "study.changed").field("study_id", head.id).field("version", head.version);
  out.field("position", head.position).field("change", kNames.at(static_cast<std::size_t>(change.kind)));
  switch (change.kind) {
    case Kind::moves:
      write_nodes(out, change.nodes);
      break;
    case Kind::comment:
      out.field("node_id", change.node.id).field("text", change.node.comment);
      break;
    case Kind::marks:
      library::write_record_tags(out.field("node_id", change.node.id), "marks", change.node.marks);
      break;
    case Kind::promoted:
    case Kind::deleted:
      out.field("node_id", change.node.id);
      break;
    case Kind::role:
      out.field("member", [&] { write_member(out, change.member); });
      break;
    case Kind::title:
      out.field("text", head.title);
      break;
    case Kind::position:
    case Kind::closed:
      break;
  }
}

}  // namespace qiguan::studies
