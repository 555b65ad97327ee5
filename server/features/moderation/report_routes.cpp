#include "server/features/moderation/module.hpp"
#include "server/features/moderation/shapes.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::moderation {
namespace {

struct SendReport {
  std::string user_id;
  std::string room_id;  // may be empty
  std::string reason;
};

SendReport parse_report(const Fields& fields) {
  return {fields.text("user_id"), fields.has("room_id") ? fields.text("room_id") : "",
          rpc::read_text(fields, "reason")};
}

Task<> send_report(play::WatchIds& watch_ids, Reports& reports, Caller& caller, const SendReport& request,
                   JsonWriter& reply) {
  const std::string room_id = co_await watch_ids.resolve(caller, request.room_id);
  const std::string id =
      co_await reports.file(caller.user(), caller.address(), request.user_id, room_id, request.reason);
  reply.field("report_id", id);
}

struct ListReports {
  bool resolved = false;
  PageRequest page;
};

ListReports parse_list_reports(const Fields& fields) {
  return {fields.flag_or_false("resolved"), fields.page()};
}

Task<> show_reports(Reports& reports, Caller& caller, const ListReports& request, JsonWriter& reply) {
  const Page<Report> found = co_await reports.list(request.resolved, request.page);
  reply.objects("reports", found.items, [&](const Report& report) {
    write_report(reply, report, reports.chat_shown_to(*caller.online, report));
  });
  rpc::write_cursor(reply, found.next_cursor);
}

struct ResolveReport {
  std::string report_id;
  std::string note;
};

ResolveReport parse_resolve(const Fields& fields) {
  return {fields.text("report_id"), rpc::read_remark(fields, "note")};
}

Task<> resolve(Moderation& moderation, Caller& caller, const ResolveReport& request, JsonWriter&) {
  return moderation.resolve_report(audit_context_of(caller, request.note), request.report_id);
}

}  // namespace

void Module::install_report_routes(Registry& registry) {
  registry.route({"report.send", Access::user, Order::concurrent, RateClass::chat}, parse_report, send_report,
                 play_.watch_ids, reports_);
  registry.route({"admin.reports", Access::admin, Order::concurrent}, parse_list_reports, show_reports,
                 reports_);
  registry.route({"admin.resolve", Access::admin}, parse_resolve, resolve, moderation);
}

}  // namespace qiguan::moderation
