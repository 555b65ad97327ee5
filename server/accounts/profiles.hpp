#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "server/accounts/directory.hpp"

namespace qiguan::accounts {

// What users change about themselves, and the end of those who leave. Tasks throw Refusal or Unavailable.
class Profiles {
 public:
  static constexpr std::size_t kMaxBlocks = 500;

  struct Options {
    Ms purge_every_ms = 0;
    Ms token_ms = 0;
    // The tokens of open connections that would end before `before`.
    std::function<std::vector<store::Visit>(Ms before)> tokens_in_use;
    // What other features keep of a user; runs in the transaction that erases them.
    std::function<void(store::Sql&, const std::string& user_id)> erase_belongings;
  };

  Profiles(Loop& loop, Clock& clock, store::Database& database, Directory& directory, Options options);

  Task<> rename(std::string user_id, std::string name);
  Task<> set_avatar(std::string user_id, std::string avatar);
  Task<> set_blocked(std::string user_id, std::string other_id, bool blocked);
  Task<> erase(std::string user_id);

  // Renews the tokens in use. Then erases expired tokens and codes, and guests who never played and whose
  // tokens have expired.
  Task<> purge();

 private:
  Task<> edit(std::string user_id, std::function<void(store::Sql&, User&)> alter);
  Task<> purge_and_plan();
  void erase_all_of(store::Sql& sql, const std::string& user_id) const;

  const Clock& clock_;
  store::Database& database_;
  Directory& directory_;
  Options options_;
  Alarm next_purge_;
};

}  // namespace qiguan::accounts
