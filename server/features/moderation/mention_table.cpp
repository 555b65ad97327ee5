#include "server/features/moderation/mention_table.hpp"

#include <fmt/core.h>

#include "server/base/account.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::moderation {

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

Mention read_party(store::Row& row) {
  std::string user_id = row.text();
  Mention mention = read_mention(row);
  if (mention.user.id.empty()) mention.user = {std::move(user_id), std::string(kDeletedName), "builtin:0"};
  return mention;
}

}  // namespace qiguan::moderation
