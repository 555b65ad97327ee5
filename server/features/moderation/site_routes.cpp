#include "server/features/moderation/module.hpp"
#include "server/features/moderation/shapes.hpp"
#include "server/rpc/game_fields.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::moderation {
namespace {

Task<> rule_on_guests(Moderation& moderation, Caller& caller, GuestRights rights, JsonWriter&) {
  return moderation.set_guest_rights(audit_context_of(caller), rights);
}

std::string parse_announcement(const Fields& fields) {
  return rpc::read_text(fields, "text");
}

Task<> announce(AuditLog& audit, delivery::UserNotifier& notifier, Caller& caller, const std::string& text,
                JsonWriter&) {
  co_await audit.record(audit_context_of(caller, text), "");
  JsonWriter out;
  notifier.send_to_everyone(out.field("type", "site.announcement").field("text", text).finish());
}

struct StopRoom {
  std::string room_id;
  std::string reason;
  rooms::Abort abort;
};

StopRoom parse_abort(const Fields& fields) {
  return {fields.text("room_id"), rpc::read_remark(fields, "reason")};
}

StopRoom parse_close(const Fields& fields) {
  StopRoom request = parse_abort(fields);
  request.abort.closes_table = true;
  return request;
}

Task<> stop_room(RoomControl& control, Caller& caller, const StopRoom& request, JsonWriter&) {
  return control.stop(audit_context_of(caller, request.reason), request.room_id, request.abort);
}

Task<> list_unstarted(play::RoomLists& lists, const play::Broadcaster& broadcaster, Caller&,
                      const PageRequest& page, JsonWriter& reply) {
  return broadcaster.write_list(lists.unstarted(page), reply);
}

struct OpenTable {
  std::vector<std::string> accounts;
  Terms terms;
};

OpenTable parse_open_table(const Fields& fields) {
  std::vector<std::string> names = fields.texts("accounts", 2);
  if (names.size() != 2) throw fields.must_be("accounts", "two account names");
  return {std::move(names), rpc::read_terms(fields)};
}

Task<> open_table(RoomControl& control, const play::Broadcaster& broadcaster, Caller& caller,
                  const OpenTable& request, JsonWriter& reply) {
  const rooms::RoomView room =
      co_await control.open_table(audit_context_of(caller), request.accounts, request.terms);
  broadcaster.hand_over(*room, caller, reply);
}

Task<> show_audit_log(store::Database& database, Caller&, const PageRequest& page, JsonWriter& reply) {
  const auto found = co_await database.read([&](store::Sql& sql) { return audit_log(sql, page); });
  reply.objects("entries", found.items, [&](const AuditEntry& entry) { write_audit_entry(reply, entry); });
  rpc::write_cursor(reply, found.next_cursor);
}

}  // namespace

void Module::install_site_routes(Registry& registry) {
  registry.route({"admin.guests", Access::admin}, rpc::read_guest_rights, rule_on_guests, moderation);
  registry.route({"admin.announce", Access::admin}, parse_announcement, announce, audit, notifier_);
  registry.route({"admin.abort", Access::admin}, parse_abort, stop_room, room_control_);
  registry.route({"admin.close_table", Access::admin}, parse_close, stop_room, room_control_);
  registry.route({"admin.tables", Access::admin, Order::concurrent}, rpc::page_fields, list_unstarted,
                 play_.room_lists, play_.broadcaster);
  registry.route({"admin.open_table", Access::admin}, parse_open_table, open_table, room_control_,
                 play_.broadcaster);
  registry.route({"admin.audit", Access::admin, Order::concurrent}, rpc::page_fields, show_audit_log,
                 database_);
}

}  // namespace qiguan::moderation
