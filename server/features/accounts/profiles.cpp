#include "server/features/accounts/profiles.hpp"

#include "server/base/declared_bot.hpp"
#include "server/features/accounts/code_table.hpp"
#include "server/features/accounts/email_wait_table.hpp"
#include "server/features/accounts/names.hpp"

namespace qiguan::accounts {

Profiles::Profiles(Loop& loop, Clock& clock, store::Database& database, Directory& directory,
                   archive::Archiver& archiver, const delivery::Presence& presence,
                   const rpc::AccountHooks& hooks, const Options& options)
    : clock_(clock),
      database_(database),
      directory_(directory),
      archiver_(archiver),
      presence_(presence),
      hooks_(hooks),
      options_(options),
      next_purge_(clock, [this, &loop] { spawn(loop, purge_and_plan()); }) {
  next_purge_.set_in(options_.purge_every_ms);
}

Task<Profiles::Details> Profiles::details_of(std::string user_id) {
  const Ms now = clock_.wall_ms();
  co_return co_await database_.read([&](store::Sql& sql) {
    const std::optional<EmailWait> wait = find_email_wait(sql, user_id, now);
    return Details{get_account(sql, user_id), blocked_users(sql, user_id), wait ? wait->ends_at : 0,
                   !password_hash_of(sql, user_id).empty()};
  });
}

Task<User> Profiles::edit(std::string user_id, std::function<void(store::Sql&, User&)> alter) {
  const Account account = co_await directory_.change([&](store::Sql& sql) {
    User user = get_account(sql, user_id).user;
    alter(sql, user);
    save_user(sql, user);
    return user_id;
  });
  co_return account.user;
}

Task<User> Profiles::rename(std::string user_id, std::string name) {
  return edit(std::move(user_id),
              [name = std::move(name), now = clock_.wall_ms()](store::Sql& sql, User& user) {
                require_not_muted(get_account(sql, user.id), now);
                require_free_name(sql, name, user.id);
                user.name = name;
              });
}

Task<User> Profiles::set_avatar(std::string user_id, std::string avatar) {
  return edit(std::move(user_id), [avatar = std::move(avatar)](store::Sql&, User& user) {
    if (is_declared_bot(user) && avatar != user.avatar)
      throw Refusal(Code::forbidden, "A bot account keeps its picture.", "declared_bot");
    user.avatar = avatar;
  });
}

Task<> Profiles::set_blocked(std::string user_id, std::string other_id, bool blocked) {
  co_await directory_.change([&](store::Sql& sql) {
    if (blocked && !find_user(sql, other_id)) throw no_such_user();
    if (blocked && other_id == user_id) throw Refusal(Code::forbidden, "You can't block yourself.");
    accounts::set_blocked(sql, user_id, other_id, blocked);
    if (get_account(sql, user_id).blocked.size() > kMaxBlocks) {
      throw Refusal(Code::forbidden, "You can block " + std::to_string(kMaxBlocks) + " users at most.",
                    "block_limit");
    }
    return user_id;
  });
}

Task<> Profiles::erase(std::string user_id) {
  for (const auto& hook : hooks_.before_erased) co_await hook(user_id);
  co_await archiver_.flush_results_of(user_id);  // or their last battle would settle for a user who is gone
  co_await directory_.change([&](store::Sql& sql) {
    if (get_account(sql, user_id).admin && !has_other_admin(sql, user_id))
      throw Refusal(Code::forbidden, "You are the last admin; have another appointed first.", "last_admin");
    erase_all_of(sql, user_id);
    return user_id;
  });
}

void Profiles::erase_all_of(store::Sql& sql, const std::string& user_id) const {
  for (const auto& hook : hooks_.erased) hook(sql, user_id);
  erase_account(sql, user_id);
}

std::vector<Visit> Profiles::tokens_in_use(Ms before) const {
  std::vector<Visit> visits;
  presence_.for_each([&](const delivery::OnlineUser& user) {
    for (const delivery::Link& link : user.links) {
      const auto token = user.account.tokens.find(link.token_hash);
      if (token != user.account.tokens.end() && token->second < before)
        visits.push_back({user.account.user.id, link.token_hash, token->second, link.address});
    }
  });
  return visits;
}

Task<> Profiles::purge_and_plan() {
  next_purge_.set_in(options_.purge_every_ms);
  co_await store::if_possible(purge());
}

Task<> Profiles::purge() {
  constexpr std::size_t kBatch = 100;  // short transactions, since the archive waits for each
  const Ms now = clock_.wall_ms();
  std::vector<Visit> visits = tokens_in_use(now + 2 * options_.purge_every_ms);
  for (Visit& visit : visits) {
    visit.expires_at = now + options_.token_ms;
    co_await directory_.change([&](store::Sql& sql) { return renew_token(sql, visit); });
  }
  co_await database_.write([&](store::Sql& sql) { erase_expired_codes(sql, now); });
  for (bool more = true; more;)
    more = co_await database_.write([&](store::Sql& sql) { return erase_expired_tokens(sql, now, kBatch); });
  for (bool more = true; more;) {
    more = co_await database_.write([&](store::Sql& sql) {
      const std::vector<std::string> guests = take_idle_guests(sql, now, kBatch);
      for (const std::string& user_id : guests) {
        if (!has_played(sql, user_id)) erase_all_of(sql, user_id);
      }
      return guests.size() == kBatch;
    });
  }
}

}  // namespace qiguan::accounts
