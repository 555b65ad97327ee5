#include "server/features/moderation/shapes.hpp"

#include "server/features/chat/room_chat.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::moderation {
namespace {

void write_mention(rpc::JsonWriter& out, const Mention& mention) {
  rpc::write_user(out, mention.user);
  if (mention.deleted && !is_deleted(mention.user)) out.field("deleted", true);
}

// Null for one without an id.
void add_mention(rpc::JsonWriter& out, std::string_view name, const Mention& mention) {
  const Mention* known = mention.user.id.empty() ? nullptr : &mention;
  out.field(name, rpc::object_or_null(known, [&](const Mention& user) { write_mention(out, user); }));
}

}  // namespace

void write_report(rpc::JsonWriter& out, const Report& report, const std::vector<chat::Message>& lines) {
  out.field("id", report.id).field("reason", report.reason);
  out.field("created_at", report.created_at).field("note", report.note);
  out.field("reporter", [&] { write_mention(out, report.reporter); });
  out.field("user", [&] { write_mention(out, report.user); });
  out.objects("chat", lines, [&](const chat::Message& line) { chat::write_message(out, line); });
}

void write_audit_entry(rpc::JsonWriter& out, const AuditEntry& entry) {
  add_mention(out, "admin", entry.admin);
  add_mention(out, "target_user", entry.target_user);
  out.objects("users", entry.users, [&](const Mention& user) { write_mention(out, user); });
  out.field("action", entry.action).field("target", entry.target);
  out.field("note", entry.note).field("at", entry.created_at);
}

}  // namespace qiguan::moderation
