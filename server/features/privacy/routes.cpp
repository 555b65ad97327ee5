#include <fmt/format.h>

#include "server/base/overloaded.hpp"
#include "server/features/privacy/module.hpp"
#include "server/store/paging.hpp"

namespace qiguan::privacy {
namespace {

constexpr std::int64_t kRowsRead = 200;
constexpr std::size_t kPageBytes = 256 * 1024;  // a page ends with the row that passes this

ActivitySearch parse_search(const Fields& fields) {
  ActivitySearch search;
  search.user_id = fields.optional_text("user_id").value_or("");
  search.address = fields.optional_text("address").value_or("");
  search.text = fields.optional_text("text").value_or("");
  search.page = fields.page();
  return search;
}

Task<> search_activity(ActivityLog& log, moderation::AuditLog& audit, Caller& caller,
                       const ActivitySearch& search, JsonWriter& reply) {
  const char* between = search.address.empty() || search.text.empty() ? "" : " ";
  const moderation::AuditContext context =
      moderation::audit_context_of(caller, search.address + between + search.text);
  co_await audit.record(context, search.user_id);
  const Page<Activity> found = co_await log.find(search);
  reply.field("keep_days", log.keep_ms() / kDayMs).objects("entries", found.items, [&](const Activity& one) {
    reply.field("id", one.id).field("at", one.at).field("kind", one.kind).field("user_id", one.user_id);
    reply.field("name", one.name)
        .field("address", one.address)
        .field("place", one.place)
        .field("text", one.text);
  });
  rpc::write_cursor(reply, found.next_cursor);
}

// As many as fit in a page.
std::vector<store::Values> values_of(std::vector<store::Row>& rows, std::size_t columns) {
  std::vector<store::Values> page;
  for (std::size_t bytes = 0; page.size() < rows.size() && bytes < kPageBytes;) {
    store::Row& row = rows[page.size()];
    for (store::Value& value : page.emplace_back(columns)) {
      value = row.value();
      if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
    }
  }
  return page;
}

void write_row(JsonWriter& out, const std::vector<std::string>& columns, const store::Values& values) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string name = columns[i].substr(columns[i].find_last_of(". ") + 1);
    std::visit(Overloaded{[&](std::monostate) { out.field(name, nullptr); },
                          [&](const auto& value) { out.field(name, value); }},
               values[i]);
  }
}

std::string parse_export(const Fields& fields) {
  return fields.optional_text("cursor").value_or("");
}

// A cursor has the part's name, and how many of its rows were sent.
Task<> export_account(const std::vector<rpc::UserData>& parts, store::Database& database,
                      archive::Archiver& archiver, Caller& caller, const std::string& cursor,
                      JsonWriter& reply) {
  const std::pair<std::int64_t, std::string> place = store::read_cursor(cursor, 0);
  const auto part =
      cursor.empty() ? parts.begin() : std::ranges::find(parts, place.second, &rpc::UserData::name);
  if (part == parts.end() || place.first < 0)
    throw Refusal(Code::bad_request, "That is no cursor of this list.");
  const std::string user_id = caller.user().id;
  const std::string statement =
      fmt::format("SELECT {} {} LIMIT ? OFFSET ?", fmt::join(part->columns, ", "), part->query);
  co_await archiver.flush_results_of(user_id);
  std::vector<store::Row> rows = co_await database.read([&](store::Sql& sql) {
    return sql.run(statement, {user_id, kRowsRead, place.first});
  });

  const std::vector<store::Values> page = values_of(rows, part->columns.size());
  const std::int64_t sent = std::ssize(page);
  reply.field("part", part->name);
  reply.objects("rows", page, [&](const store::Values& values) { write_row(reply, part->columns, values); });
  if (sent < std::ssize(rows) || sent == kRowsRead) {
    rpc::write_cursor(reply, store::cursor_of(place.first + sent, part->name));
  } else {
    rpc::write_cursor(reply, part + 1 == parts.end() ? "" : store::cursor_of(0, (part + 1)->name));
  }
}

}  // namespace

void Module::install_routes(Registry& registry) {
  registry.route({"admin.activity", Access::admin, Order::concurrent}, parse_search, search_activity, log_,
                 audit_);
  registry.route({"account.export", Access::user}, parse_export, export_account, exported_, database_,
                 archiver_);
}

}  // namespace qiguan::privacy
