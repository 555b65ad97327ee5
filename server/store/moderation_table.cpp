#include "server/store/moderation_table.hpp"

#include <algorithm>
#include <limits>

#include "server/base/unicode.hpp"
#include "server/store/account_table.hpp"
#include "server/store/paging.hpp"

namespace qiguan::store {
namespace {

void note_last_sanction(Sql& sql, const std::string& user_id) {
  sql.run(
      "UPDATE accounts SET sanctioned_until = "
      "CASE WHEN muted_until > banned_until THEN muted_until ELSE banned_until END WHERE user_id = ?",
      {user_id});
}

}  // namespace

SiteRules load_site_rules(Sql& sql, Ms now_ms) {
  Row row = sql.run("SELECT guests_chat, guests_watch FROM site_rules").at(0);
  SiteRules rules{{row.number() != 0, row.number() != 0}};
  for (Row& ban :
       sql.run("SELECT address, banned_until FROM address_bans WHERE banned_until > ?", {now_ms})) {
    Ms& until = rules.banned_addresses[ban.text()];
    until = std::max(until, ban.number());
  }
  return rules;
}

void set_guest_rights(Sql& sql, GuestRights rights) {
  sql.run("UPDATE site_rules SET guests_chat = ?, guests_watch = ?",
          {std::int64_t{rights.chat}, std::int64_t{rights.watch}});
}

void set_muted_until(Sql& sql, const std::string& user_id, Ms until) {
  sql.run("UPDATE accounts SET muted_until = ? WHERE user_id = ?", {until, user_id});
  note_last_sanction(sql, user_id);
}

void set_banned_until(Sql& sql, const std::string& user_id, Ms until,
                      const std::vector<std::string>& addresses) {
  sql.run("UPDATE accounts SET banned_until = ? WHERE user_id = ?", {until, user_id});
  note_last_sanction(sql, user_id);
  sql.run("DELETE FROM address_bans WHERE user_id = ?", {user_id});
  for (const std::string& address : addresses) {
    sql.run("REPLACE INTO address_bans (address, user_id, banned_until) VALUES (?, ?, ?)",
            {address, user_id, until});
  }
}

std::string last_address_of(Sql& sql, const std::string& user_id) {
  return only_text(sql.run("SELECT last_address FROM accounts WHERE user_id = ?", {user_id})).value_or("");
}

Page<Sanction> current_sanctions(Sql& sql, Ms now_ms, const PageRequest& page) {
  const auto [after, after_id] = read_cursor(page.cursor, 0);
  return page_of(
      sql.run("SELECT id, name, avatar, guest, muted_until, banned_until FROM accounts "
              "LEFT JOIN users ON id = user_id WHERE sanctioned_until >= ? "
              "AND (sanctioned_until > ? OR user_id > ?) ORDER BY sanctioned_until, user_id LIMIT ?",
              {std::max(after, now_ms + 1), after, after_id, rows_for(page)}),
      page,
      [](Row& row) {
        return Sanction{read_user(row), row.number(), row.number()};
      },
      [](const Sanction& last) {
        return cursor_of(std::max(last.muted_until, last.banned_until), last.user.id);
      });
}

std::vector<NamedUser> users_named(Sql& sql, std::string_view start, std::size_t limit) {
  const std::string first = folded(start);
  std::vector<NamedUser> found;
  if (first.empty()) return found;
  // A user has two names at most, and both may match.
  for (Row& row : sql.run("SELECT id, name, avatar, guest, account FROM names n JOIN users ON id = n.user_id "
                          "JOIN accounts a ON a.user_id = id WHERE folded >= ? AND folded < ? "
                          "ORDER BY folded LIMIT ?",
                          {first, first + "\U0010FFFF", static_cast<std::int64_t>(2 * limit)})) {
    NamedUser next{read_user(row), row.text()};
    if (found.size() < limit && std::ranges::count(found, next.user, &NamedUser::user) == 0)
      found.push_back(std::move(next));
  }
  return found;
}

void add_report(Sql& sql, const Report& report) {
  sql.run(
      "REPLACE INTO reports (id, reporter_id, user_id, reason, chat, created_at, resolved, note) VALUES (?, "
      "?, ?, ?, ?, ?, 0, '')",
      {report.id, report.reporter.id, report.user.id, report.reason, report.chat, report.created_at});
}

Page<Report> list_reports(Sql& sql, bool resolved, const PageRequest& page) {
  const auto read = [&](Row& row) {
    return Report{row.text(), read_user(row), read_user(row), row.text(),
                  row.text(), row.number(),   resolved,       row.text()};
  };
  return page_of(
      sql.run("SELECT r.id, r.reporter_id, a.name, a.avatar, a.guest, r.user_id, b.name, b.avatar, "
              "b.guest, reason, chat, r.created_at, note FROM reports r" +
                  paged_by(sql, "reports_by_state") +
                  " LEFT JOIN users a ON a.id = r.reporter_id LEFT JOIN users b ON b.id = r.user_id "
                  "WHERE resolved = ? AND r.id < ? ORDER BY r.id DESC LIMIT ?",
              {std::int64_t{resolved}, page.cursor.empty() ? "~" : page.cursor, rows_for(page)}),
      page, read, [](const Report& last) { return last.id; });
}

bool resolve_report(Sql& sql, const std::string& report_id, const std::string& note) {
  sql.run("UPDATE reports SET resolved = 1, note = ? WHERE id = ?", {note, report_id});
  return !sql.run("SELECT 1 FROM reports WHERE id = ?", {report_id}).empty();
}

void add_audit_entry(Sql& sql, const AuditEntry& entry) {
  sql.run("INSERT INTO audit_log (admin_id, action, target, note, created_at) VALUES (?, ?, ?, ?, ?)",
          {entry.admin.id, entry.action, entry.target, entry.note, entry.created_at});
}

Page<AuditEntry> audit_log(Sql& sql, const PageRequest& page) {
  return page_of(
      sql.run("SELECT admin_id, u.name, u.avatar, u.guest, action, target, note, l.created_at, l.id, "
              "t.id, t.name, t.avatar, t.guest FROM audit_log l LEFT JOIN users u ON u.id = admin_id "
              "LEFT JOIN users t ON t.id = target WHERE l.id < ? ORDER BY l.id DESC LIMIT ?",
              {read_cursor(page.cursor, std::numeric_limits<std::int64_t>::max()).first, rows_for(page)}),
      page,
      [](Row& row) {
        return AuditEntry{read_user(row), row.text(),   row.text(),    row.text(),
                          row.number(),   row.number(), read_user(row)};
      },
      [](const AuditEntry& last) { return cursor_of(last.id, ""); });
}

}  // namespace qiguan::store
