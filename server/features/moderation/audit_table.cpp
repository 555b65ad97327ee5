#include "server/features/moderation/audit_table.hpp"

#include <algorithm>
#include <limits>

#include "server/store/paging.hpp"

namespace qiguan::moderation {

std::int64_t add_audit_entry(store::Sql& sql, const AuditEntry& entry) {
  sql.run("INSERT INTO audit_log (admin_id, action, target, note, created_at) VALUES (?, ?, ?, ?, ?)",
          {entry.admin.user.id, entry.action, entry.target, entry.note, entry.created_at});
  const std::int64_t id =
      sql.run(sql.dialect() == store::Sql::Dialect::mysql ? "SELECT CAST(LAST_INSERT_ID() AS SIGNED)"
                                                          : "SELECT last_insert_rowid()")
          .at(0)
          .number();
  record_name(sql, entry.admin.user.id);
  record_name(sql, entry.target);
  for (std::int64_t place = 0; const Mention& mention : entry.users) {
    sql.run("REPLACE INTO audit_users (entry_id, place, user_id) SELECT ?, ?, id FROM users WHERE id = ?",
            {id, place++, mention.user.id});
    record_name(sql, mention.user.id);
  }
  return id;
}

void set_audit_target(store::Sql& sql, std::int64_t entry_id, const std::string& target) {
  sql.run("UPDATE audit_log SET target = ? WHERE id = ?", {target, entry_id});
}

void erase_audit_entry(store::Sql& sql, std::int64_t entry_id) {
  sql.run("DELETE FROM audit_log WHERE id = ?", {entry_id});
  sql.run("DELETE FROM audit_users WHERE entry_id = ?", {entry_id});
}

Page<AuditEntry> audit_log(store::Sql& sql, const PageRequest& page) {
  Page<AuditEntry> found = store::page_of(
      sql.run("SELECT l.admin_id, " + mention_columns("a") + ", action, target, note, l.created_at, l.id, " +
                  mention_columns("t") + " FROM audit_log l" + join_mention("a", "l.admin_id") +
                  join_mention("t", "l.target") + " WHERE l.id < ? ORDER BY l.id DESC LIMIT ?",
              {store::read_cursor(page.cursor, std::numeric_limits<std::int64_t>::max()).first,
               store::rows_for(page)}),
      page,
      [](store::Row& row) {
        return AuditEntry{read_party(row), row.text(),   row.text(),       row.text(),
                          row.number(),    row.number(), read_mention(row)};
      },
      [](const AuditEntry& last) { return store::cursor_of(last.id, ""); });
  if (found.items.empty()) return found;
  for (store::Row& row : sql.run("SELECT entry_id, " + mention_columns("u") + " FROM audit_users m" +
                                     join_mention("u", "m.user_id") +
                                     " WHERE entry_id BETWEEN ? AND ? ORDER BY entry_id, place",
                                 {found.items.back().id, found.items.front().id})) {
    const auto entry = std::ranges::find(found.items, row.number(), &AuditEntry::id);
    Mention mention = read_mention(row);
    if (entry != found.items.end() && !mention.user.id.empty()) entry->users.push_back(std::move(mention));
  }
  return found;
}

}  // namespace qiguan::moderation
