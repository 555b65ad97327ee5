#include "server/accounts/directory.hpp"

#include <nlohmann/json.hpp>

namespace qiguan::accounts {
namespace {

constexpr Ms copy_lifetime_ms = 3 * day_ms;

std::string copy_key(const std::string& user_id) {
  return "account:" + user_id;
}

std::string encode_copy(const Account& account) {
  return nlohmann::json{{"name", account.user.name},
                        {"avatar", account.user.avatar},
                        {"guest", account.user.guest},
                        {"muted_until", account.muted_until},
                        {"banned_until", account.banned_until},
                        {"blocked", account.blocked},
                        {"tokens", account.tokens}}
      .dump();
}

Account decode_copy(const std::string& user_id, const std::string& text) {
  const auto copy = nlohmann::json::parse(text);
  return {.user = {user_id, copy.at("name"), copy.at("avatar"), copy.at("guest")},
          .muted_until = copy.at("muted_until"),
          .banned_until = copy.at("banned_until"),
          .blocked = copy.at("blocked").get<decltype(Account::blocked)>(),
          .tokens = copy.at("tokens").get<decltype(Account::tokens)>()};
}

bool was_erased(const Account& account) {
  return account.user.name.empty();
}

}  // namespace

Directory::Directory(Loop& loop, Clock& clock, store::Database& database, store::LiveStore& live)
    : loop_(loop), database_(database), live_(live), resend_(clock, [this] {
        for (const auto& [user_id, account] : std::map(unsent_)) spawn(loop_, send_copy(user_id));
      }) {}

Task<std::optional<Account>> Directory::find(std::string user_id) {
  const auto overtaken = std::make_shared<std::optional<Account>>();
  std::optional<Account> account;
  if (const auto unsent = unsent_.find(user_id); unsent != unsent_.end()) {
    account = unsent->second;
  } else {
    const auto lookup = lookups_.emplace(user_id, overtaken);
    try {
      account = co_await read(user_id);
    } catch (...) {
      lookups_.erase(lookup);
      throw;
    }
    lookups_.erase(lookup);
  }
  if (*overtaken) account = *overtaken;
  if (account && was_erased(*account)) account.reset();
  co_return account;
}

Task<std::optional<Account>> Directory::read(std::string user_id) {
  try {
    const auto copy = co_await live_.cache_find(copy_key(user_id));
    if (copy) co_return decode_copy(user_id, *copy);
  } catch (const Unavailable&) {
    // The database will do.
  }
  auto account = co_await database_.read([&](store::Sql& sql) { return find_account(sql, user_id); });
  // Only offered, since a change may have been copied meanwhile.
  if (account)
    spawn(loop_,
          store::if_possible(live_.cache_offer(copy_key(user_id), encode_copy(*account), copy_lifetime_ms)));
  co_return account;
}

Task<Account> Directory::get(std::string user_id) {
  auto account = co_await find(std::move(user_id));
  if (!account) throw store::no_such_user();
  co_return std::move(*account);
}

Task<bool> Directory::is_admin(std::string user_id) {
  co_return co_await database_.read(
      [&](store::Sql& sql) { return find_account(sql, user_id).value_or(Account()).admin; });
}

Task<Account> Directory::change(std::function<std::string(store::Sql&)> job) {
  const Account account = co_await database_.write([&](store::Sql& sql) {
    const std::string user_id = job(sql);
    return find_account(sql, user_id).value_or(Account{.user = {user_id}});
  });
  const std::string& user_id = account.user.id;
  for (auto [lookup, end] = lookups_.equal_range(user_id); lookup != end; ++lookup) *lookup->second = account;
  unsent_[user_id] = account;
  co_await send_copy(user_id);
  if (tell_) tell_(account);
  co_return account;
}

void Directory::keep_copy(const Account& account) {
  if (unsent_.contains(account.user.id)) return;
  spawn(loop_, store::if_possible(
                   live_.cache_put(copy_key(account.user.id), encode_copy(account), copy_lifetime_ms)));
}

Task<> Directory::send_copy(std::string user_id) {
  if (!unsent_.contains(user_id)) co_return;
  const Account account = unsent_.at(user_id);
  try {
    co_await live_.cache_put(copy_key(user_id), encode_copy(account), copy_lifetime_ms);
    if (const auto latest = unsent_.find(user_id); latest != unsent_.end() && latest->second == account)
      unsent_.erase(latest);
  } catch (const Unavailable&) {
    if (!resend_.is_set()) resend_.set_in(second_ms);
  }
}

}  // namespace qiguan::accounts
