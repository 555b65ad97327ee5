#include "server/features/moderation/moderation_table.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "server/base/unicode.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/store/paging.hpp"

namespace qiguan::moderation {
namespace {

void note_last_sanction(store::Sql& sql, const std::string& user_id) {
  sql.run(
      "UPDATE accounts SET sanctioned_until = "
      "CASE WHEN muted_until > banned_until THEN muted_until ELSE banned_until END WHERE user_id = ?",
      {user_id});
}

// Does nothing for an id that is no user's, or no longer.
void record_name(store::Sql& sql, const std::string& user_id) {
  sql.run(
      "REPLACE INTO recorded_names (user_id, name) SELECT id, name FROM users JOIN accounts ON user_id = id "
      "WHERE id = ?",
      {user_id});
}

std::string join_mention(std::string_view alias, std::string_view id_column) {
  return fmt::format(
      " LEFT JOIN users {0} ON {0}.id = {1} LEFT JOIN accounts {0}_account ON {0}_account.user_id = {1}"
      " LEFT JOIN recorded_names {0}_record ON {0}_record.user_id = {1}",
      alias, id_column);
}

std::string mention_columns(std::string_view alias) {
  return fmt::format(
      "{0}.id, {0}.name, {0}.avatar, {0}.guest, {0}_account.user_id, {0}_record.user_id, {0}_record.name",
      alias);
}

Mention read_mention(store::Row& row) {
  User user = read_user(row);
  const bool deleted = row.text().empty();
  User recorded{row.text(), row.text(), "builtin:0"};
  return {deleted && !recorded.id.empty() ? std::move(recorded) : std::move(user), deleted};
}

// After an id that is known to be a user's, even if nothing else is left of them.
Mention read_party(store::Row& row) {
  std::string user_id = row.text();
  Mention mention = read_mention(row);
  if (mention.user.id.empty()) mention.user = {std::move(user_id), std::string(kDeletedName), "builtin:0"};
  return mention;
}

}  // namespace

accounts::SiteRules load_site_rules(store::Sql& sql, Ms now_ms) {
  store::Row row = sql.run("SELECT guests_chat, guests_watch FROM site_rules").at(0);
  accounts::SiteRules rules{{row.number() != 0, row.number() != 0}};
  for (store::Row& ban :
       sql.run("SELECT address, banned_until FROM address_bans WHERE banned_until > ?", {now_ms})) {
    Ms& until = rules.banned_addresses[ban.text()];
    until = std::max(until, ban.number());
  }
  return rules;
}

void set_guest_rights(store::Sql& sql, GuestRights rights) {
  sql.run("UPDATE site_rules SET guests_chat = ?, guests_watch = ?",
          {std::int64_t{rights.chat}, std::int64_t{rights.watch}});
}

void set_muted_until(store::Sql& sql, const std::string& user_id, Ms until) {
  sql.run("UPDATE accounts SET muted_until = ? WHERE user_id = ?", {until, user_id});
  note_last_sanction(sql, user_id);
}

void set_banned_until(store::Sql& sql, const std::string& user_id, Ms until, const std::string& reason,
                      const std::vector<std::string>& addresses) {
  sql.run("UPDATE accounts SET banned_until = ? WHERE user_id = ?", {until, user_id});
  note_last_sanction(sql, user_id);
  sql.run("REPLACE INTO ban_reasons (user_id, reason) VALUES (?, ?)", {user_id, reason});
  sql.run("DELETE FROM address_bans WHERE user_id = ?", {user_id});
  for (const std::string& address : addresses) {
    sql.run("REPLACE INTO address_bans (address, user_id, banned_until) VALUES (?, ?, ?)",
            {address, user_id, until});
  }
}

std::string last_address_of(store::Sql& sql, const std::string& user_id) {
  return store::only_text(sql.run("SELECT last_address FROM accounts WHERE user_id = ?", {user_id}))
      .value_or("");
}

Page<Sanction> current_sanctions(store::Sql& sql, Ms now_ms, const PageRequest& page) {
  const auto [after, after_id] = store::read_cursor(page.cursor, 0);
  return store::page_of(
      sql.run("SELECT id, name, avatar, guest, muted_until, banned_until FROM accounts "
              "LEFT JOIN users ON id = user_id WHERE sanctioned_until >= ? "
              "AND (sanctioned_until > ? OR user_id > ?) ORDER BY sanctioned_until, user_id LIMIT ?",
              {std::max(after, now_ms + 1), after, after_id, store::rows_for(page)}),
      page,
      [](store::Row& row) {
        return Sanction{read_user(row), row.number(), row.number()};
      },
      [](const Sanction& last) {
        return store::cursor_of(std::max(last.muted_until, last.banned_until), last.user.id);
      });
}

std::vector<NamedUser> users_named(store::Sql& sql, std::string_view start, std::size_t limit) {
  const std::string first = folded(start);
  std::vector<NamedUser> found;
  if (first.empty()) return found;
  // A user has two names at most, and both may match.
  for (store::Row& row :
       sql.run("SELECT id, name, avatar, guest, account FROM names n JOIN users ON id = n.user_id "
               "JOIN accounts a ON a.user_id = id WHERE folded >= ? AND folded < ? "
               "ORDER BY folded LIMIT ?",
               {first, first + "\U0010FFFF", static_cast<std::int64_t>(2 * limit)})) {
    NamedUser next{read_user(row), row.text()};
    if (found.size() < limit && std::ranges::count(found, next.user, &NamedUser::user) == 0)
      found.push_back(std::move(next));
  }
  return found;
}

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
