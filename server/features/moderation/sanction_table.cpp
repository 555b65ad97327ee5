#include "server/features/moderation/sanction_table.hpp"

#include <algorithm>

#include "server/base/unicode.hpp"
#include "server/store/paging.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::moderation {
namespace {

void note_last_sanction(store::Sql& sql, const std::string& user_id) {
  sql.run(
      "UPDATE accounts SET sanctioned_until = "
      "CASE WHEN muted_until > banned_until THEN muted_until ELSE banned_until END WHERE user_id = ?",
      {user_id});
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

std::vector<std::string> set_banned_until(store::Sql& sql, const std::string& user_id, Ms until,
                                          const std::string& reason,
                                          const std::vector<std::string>& addresses) {
  sql.run("UPDATE accounts SET banned_until = ? WHERE user_id = ?", {until, user_id});
  note_last_sanction(sql, user_id);
  sql.run("REPLACE INTO ban_reasons (user_id, reason) VALUES (?, ?)", {user_id, reason});
  std::vector<std::string> changed =
      store::first_column(sql.run("SELECT address FROM address_bans WHERE user_id = ?", {user_id}));
  sql.run("DELETE FROM address_bans WHERE user_id = ?", {user_id});
  for (const std::string& address : addresses) {
    sql.run("REPLACE INTO address_bans (address, user_id, banned_until) VALUES (?, ?, ?)",
            {address, user_id, until});
    changed.push_back(address);
  }
  return changed;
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

}  // namespace qiguan::moderation
