#include "server/features/moderation/report_table.hpp"

#include "server/store/paging.hpp"

namespace qiguan::moderation {

void add_report(store::Sql& sql, const Report& report) {
  sql.run(
      "REPLACE INTO reports (id, reporter_id, user_id, reason, chat, created_at, resolved, note) VALUES (?, "
      "?, ?, ?, ?, ?, 0, '')",
      {report.id, report.reporter.user.id, report.user.user.id, report.reason, report.chat,
       report.created_at});
  record_name(sql, report.reporter.user.id);
  record_name(sql, report.user.user.id);
}

Page<Report> list_reports(store::Sql& sql, bool resolved, const PageRequest& page) {
  const auto read = [&](store::Row& row) {
    return Report{row.text(), read_party(row), read_party(row), row.text(),
                  row.text(), row.number(),    resolved,        row.text()};
  };
  return store::page_of(
      sql.run("SELECT r.id, r.reporter_id, " + mention_columns("a") + ", r.user_id, " + mention_columns("b") +
                  ", reason, chat, r.created_at, note FROM reports r" +
                  store::paged_by(sql, "reports_by_state") + join_mention("a", "r.reporter_id") +
                  join_mention("b", "r.user_id") +
                  " WHERE resolved = ? AND r.id < ? ORDER BY r.id DESC LIMIT ?",
              {std::int64_t{resolved}, page.cursor.empty() ? "~" : page.cursor, store::rows_for(page)}),
      page, read, [](const Report& last) { return last.id; });
}

std::optional<std::string> resolve_report(store::Sql& sql, const std::string& report_id,
                                          const std::string& note) {
  sql.run("UPDATE reports SET resolved = 1, note = ? WHERE id = ?", {note, report_id});
  return store::only_text(sql.run("SELECT user_id FROM reports WHERE id = ?", {report_id}));
}

}  // namespace qiguan::moderation
