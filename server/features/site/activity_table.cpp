#include "server/features/site/activity_table.hpp"

#include <algorithm>

namespace qiguan::site {
namespace {

constexpr Ms kKeptMs = 30 * kDayMs;

std::int64_t database_bytes(store::Sql& sql) {
  return sql
      .run(sql.dialect() == store::Sql::Dialect::mysql
               ? "SELECT CAST(SUM(data_length + index_length) AS SIGNED) FROM information_schema.tables "
                 "WHERE table_schema = DATABASE()"
               : "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
      .at(0)
      .number();
}

std::int64_t battles_in_hour(store::Sql& sql, Ms starts_at) {
  return sql
      .run("SELECT COUNT(*) FROM battles WHERE ended_at >= ? AND ended_at < ?",
           {starts_at, starts_at + kHourMs})
      .at(0)
      .number();
}

}  // namespace

void record_activity(store::Sql& sql, Ms now_ms, std::int64_t online) {
  const Ms hour = now_ms - now_ms % kHourMs;
  for (store::Row& row : sql.run("SELECT online FROM site_hours WHERE starts_at = ?", {hour}))
    online = std::max(online, row.number());
  sql.run("REPLACE INTO site_hours (starts_at, online, battles, database_bytes) VALUES (?, ?, ?, ?)",
          {hour, online, battles_in_hour(sql, hour), database_bytes(sql)});
  sql.run("UPDATE site_hours SET battles = ? WHERE starts_at = ?",
          {battles_in_hour(sql, hour - kHourMs), hour - kHourMs});
  sql.run("DELETE FROM site_hours WHERE starts_at < ?", {hour - kKeptMs});
}

std::vector<Hour> recent_hours(store::Sql& sql, Ms now_ms) {
  std::vector<Hour> hours;
  for (store::Row& row : sql.run("SELECT starts_at, online, battles, database_bytes FROM site_hours "
                                 "WHERE starts_at >= ? ORDER BY starts_at",
                                 {now_ms - kKeptMs})) {
    hours.push_back({row.number(), row.number(), row.number(), row.number()});
  }
  return hours;
}

}  // namespace qiguan::site
