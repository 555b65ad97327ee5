#include "server/features/accounts/directory.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "server/base/requester.hpp"

namespace qiguan::accounts {
namespace {

constexpr Ms kCopyLifetimeMs = 3 * kDayMs;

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
                        {"tokens", account.tokens},
                        {"club_ids", account.affiliation.club_ids},
                        {"kept_to", account.affiliation.kept_to}}
      .dump();
}

Account decode_copy(const std::string& user_id, const std::string& text) {
  const auto copy = nlohmann::json::parse(text);
  return {
      .user = {user_id, copy.at("name"), copy.at("avatar"), copy.at("guest")},
      .muted_until = copy.at("muted_until"),
      .banned_until = copy.at("banned_until"),
      .blocked = copy.at("blocked").get<decltype(Account::blocked)>(),
      .tokens = copy.at("tokens").get<decltype(Account::tokens)>(),
      .affiliation = Affiliation{copy.value("club_ids", std::set<std::string>()), copy.value("kept_to", "")}};
}

bool was_erased(const Account& account) {
  return account.user.name.empty();
}

using Found = std::optional<Account>;

// The first of two answers counts.
struct Race {
  Resume<Found> resume;

  void finish(const Found& found) {
    if (resume) std::exchange(resume, nullptr)(nullptr, found);
  }
};

Task<> enter_race(std::shared_ptr<Race> race, Task<Found> lookup, Account fallback) {
  Found found = std::move(fallback);
  try {
    found = co_await std::move(lookup);
  } catch (const Unavailable&) {
    // The fallback stands.
  }
  race->finish(found);
}

}  // namespace

Directory::Directory(Loop& loop, Clock& clock, store::Database& database, store::LiveStore& live)
    : loop_(loop), clock_(clock), database_(database), live_(live), resend_(clock, [this] {
        for (const auto& [user_id, account] : std::map(unsent_)) spawn(loop_, send_copy(user_id));
      }) {}

Task<Found> Directory::find(std::string user_id) {
  const auto overtaken = std::make_shared<Found>();
  if (const auto unsent = unsent_.find(user_id); unsent != unsent_.end()) *overtaken = unsent->second;
  Found account;
  if (!*overtaken) {
    const auto lookup = lookups_.emplace(user_id, overtaken);
    try {
      account = co_await read(user_id, *overtaken);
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

Task<Found> Directory::read(std::string user_id, const Found& overtaken) {
  std::optional<std::string> copy;
  try {
    copy = co_await live_.cache_find(copy_key(user_id));
  } catch (const Unavailable&) {
    // The database will do.
  }
  if (copy && !database_.is_up()) co_return decode_copy(user_id, *copy);
  Task<Found> lookup = copy ? read_or(user_id, decode_copy(user_id, *copy)) : read_database(user_id);
  const Found account = co_await std::move(lookup);
  if (account && !overtaken && copy != encode_copy(*account)) keep_copy(*account);
  co_return account;
}

Task<Found> Directory::read_or(std::string user_id, Account copy) {
  const Requester requester = co_await current_requester();
  const auto race = std::make_shared<Race>();
  Alarm too_slow(clock_, [race, copy] { race->finish(copy); });
  too_slow.set_in(kPatienceMs);
  co_return co_await suspend<Found>([&](Resume<Found> resume) {
    race->resume = std::move(resume);
    spawn_for(requester, loop_, enter_race(race, read_database(user_id), copy));
  });
}

Task<Found> Directory::read_database(std::string user_id) {
  co_return co_await database_.read([&](store::Sql& sql) { return find_account(sql, user_id); });
}

Task<Account> Directory::get(std::string user_id) {
  auto account = co_await find(std::move(user_id));
  if (!account) throw no_such_user();
  co_return std::move(*account);
}

Task<bool> Directory::is_admin(std::string user_id) {
  co_return co_await database_.read(
      [&](store::Sql& sql) { return find_account(sql, user_id).value_or(Account()).admin; });
}

Task<bool> Directory::may_act_as_admin(User user) {
  try {
    if (!user.guest && database_.is_up()) co_return co_await is_admin(user.id);
  } catch (const Unavailable&) {
    // What they may do as a user need not fail for it.
  }
  co_return false;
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
                   live_.cache_put(copy_key(account.user.id), encode_copy(account), kCopyLifetimeMs)));
}

Task<> Directory::send_copy(std::string user_id) {
  if (!unsent_.contains(user_id)) co_return;
  const Account account = unsent_.at(user_id);
  try {
    co_await live_.cache_put(copy_key(user_id), encode_copy(account), kCopyLifetimeMs);
    if (const auto latest = unsent_.find(user_id); latest != unsent_.end() && latest->second == account)
      unsent_.erase(latest);
    if (tell_copied_) tell_copied_(account);
  } catch (const Unavailable&) {
    if (!resend_.is_set()) resend_.set_in(kSecondMs);
  }
}

}  // namespace qiguan::accounts
