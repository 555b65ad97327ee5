#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/base/account.hpp"
#include "server/base/task.hpp"
#include "server/store/sql.hpp"

namespace qiguan::rpc {

class JsonWriter;
struct Caller;

enum class LoginKind : std::uint8_t { new_token, resumed };

// A part of the data that a user can download: SELECT `columns` `query`. The query has one ?, for the user's
// id, and a total order. A column's name is its last word.
struct UserData {
  std::string name;
  std::vector<std::string> columns;
  std::string query;
};

// What features do as accounts change. They add to these through the Registry, and the accounts feature runs
// each list in order.
struct AccountHooks {
  using LoggedIn = std::function<Task<>(const Caller&, LoginKind, JsonWriter& reply)>;
  using Merged = std::function<void(store::Sql&, const std::string& guest_id, const std::string& account_id)>;
  using Changed = std::function<void(const Account&)>;
  using BeforeErased = std::function<Task<>(std::string user_id)>;
  using Erased = std::function<void(store::Sql&, const std::string& user_id)>;

  std::vector<LoggedIn> logged_in;
  std::vector<Merged> merged;
  std::vector<Changed> changed;
  std::vector<BeforeErased> before_erased;
  std::vector<Erased> erased;
  std::vector<UserData> exported;
};

}  // namespace qiguan::rpc
