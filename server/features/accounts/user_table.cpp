#include "server/features/accounts/user_table.hpp"

#include "server/base/unicode.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::accounts {

std::map<std::string, User> find_users(store::Sql& sql, const std::vector<std::string>& user_ids) {
  std::map<std::string, User> users;
  const store::Values ids(user_ids.begin(), user_ids.end());
  for (store::Row& row :
       sql.run_for_tuples("SELECT id, name, avatar, guest FROM users WHERE id IN (", 1, ")", ids)) {
    const User user = read_user(row);
    users[user.id] = user;
  }
  return users;
}

std::vector<User> users_nicknamed(store::Sql& sql, std::string_view start, std::size_t limit) {
  constexpr std::int64_t kNamesRead = 200;  // as some are those to log in with
  const std::string first = folded(start);
  std::vector<User> found;
  for (store::Row& row :
       sql.run("SELECT id, name, avatar, guest, folded FROM names JOIN users ON id = user_id "
               "WHERE folded >= ? AND folded < ? ORDER BY folded LIMIT ?",
               {first, first + "\U0010FFFF", kNamesRead})) {
    User user = read_user(row);
    if (found.size() < limit && row.text() == folded(user.name)) found.push_back(std::move(user));
  }
  return found;
}

}  // namespace qiguan::accounts
