#include "server/features/friends/friends.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "server/features/accounts/account_table.hpp"
#include "server/features/accounts/user_table.hpp"

namespace qiguan::friends {
namespace {

bool setting_admits(store::Sql& sql, const User& from, const std::string& to_id) {
  const Inviters inviters = inviters_of(sql, to_id);
  if (inviters == Inviters::followed) return follows(sql, to_id, from.id);
  return inviters == Inviters::anyone || (inviters == Inviters::accounts && !from.guest);
}

void require_may_follow(const Account& user, const Account& other) {
  if (other.user.id == user.user.id) throw Refusal(Code::forbidden, "You can't follow yourself.");
  if (other.user.guest)
    throw Refusal(Code::forbidden, "That user is a guest, and only accounts can be followed.", "is_guest");
  if (other.blocked.contains(user.user.id))
    throw Refusal(Code::forbidden, "That user has blocked you.", "blocked");
  require_may_meet(user.affiliation, other.affiliation);
}

}  // namespace

Task<std::vector<lobby::Activity>> Friends::search(Account asker, std::string name) {
  const std::vector<User> users = co_await database_.read([&](store::Sql& sql) {
    std::vector<User> found = accounts::users_nicknamed(sql, name, kMostFound);
    std::erase_if(found, [&](const User& user) {
      const std::optional<Account> account = accounts::find_account(sql, user.id);
      return !account || !may_meet(asker.affiliation, account->affiliation);
    });
    return found;
  });
  co_return co_await activities_of(users, asker);
}

Task<> Friends::follow(std::string user_id, std::string other_id, bool following) {
  co_await database_.write([&](store::Sql& sql) {
    if (following) {
      const Account user = accounts::get_account(sql, user_id);
      require_may_follow(user, accounts::get_account(sql, other_id));
    }
    set_following(sql, user_id, other_id, following);
    if (count_followed(sql, user_id) > kMaxFollowed) {
      throw Refusal(Code::forbidden, fmt::format("You can follow {} users at most.", kMaxFollowed),
                    "follow_limit");
    }
  });
}

Task<std::vector<Friend>> Friends::list(Account asker) {
  const std::vector<Followed> followed =
      co_await database_.read([&](store::Sql& sql) { return followed_by(sql, asker.user.id); });
  std::vector<User> users;
  users.reserve(followed.size());
  for (const Followed& one : followed) users.push_back(one.user);
  std::vector<lobby::Activity> activities = co_await activities_of(users, asker);
  std::vector<Friend> found;
  found.reserve(followed.size());
  for (std::size_t i = 0; i < followed.size(); ++i)
    found.push_back({std::move(activities[i]), followed[i].follows_back});
  std::ranges::sort(found, {}, [](const Friend& one) {
    return std::pair(one.activity.doing == lobby::kOffline, std::string_view(one.activity.user.name));
  });
  co_return found;
}

Task<Relation> Friends::relation(Account asker, std::string user_id) {
  Relation found;
  const std::vector<User> users = co_await database_.read([&](store::Sql& sql) {
    const Account other = accounts::get_account(sql, user_id);
    found.following = follows(sql, asker.user.id, user_id);
    found.follows_back = follows(sql, user_id, asker.user.id);
    found.takes_invites = user_id != asker.user.id && !other.blocked.contains(asker.user.id) &&
                          !asker.blocked.contains(user_id) &&
                          may_meet(asker.affiliation, other.affiliation) &&
                          setting_admits(sql, asker.user, user_id);
    return std::vector(1, other.user);
  });
  std::vector<lobby::Activity> activities = co_await activities_of(users, asker);
  found.activity = std::move(activities.front());
  co_return found;
}

Task<> Friends::screen_invite(User from, std::string to_id) {
  bool admitted = true;
  try {
    if (database_.is_up())
      admitted = co_await database_.read([&](store::Sql& sql) { return setting_admits(sql, from, to_id); });
  } catch (const Unavailable&) {
    // Play goes on without the database, and an invite can still be declined.
  }
  if (!admitted) throw Refusal(Code::forbidden, "That user takes no invites from you.", "no_invites");
}

Task<std::vector<lobby::Activity>> Friends::activities_of(const std::vector<User>& users,
                                                          const Account& asker) {
  std::vector<std::string> user_ids;
  user_ids.reserve(users.size());
  for (const User& user : users) user_ids.push_back(user.id);
  std::vector<delivery::PresenceEntry> entries = co_await online_.find_all(std::move(user_ids));
  std::erase_if(entries, [&](const delivery::PresenceEntry& entry) {
    return entry.blocked.contains(asker.user.id) || !may_meet(asker.affiliation, entry.affiliation);
  });
  const std::vector<lobby::Activity> present = co_await online_list_.activities_of(std::move(entries));
  std::map<std::string, const lobby::Activity*> by_id;
  for (const lobby::Activity& activity : present) by_id[activity.user.id] = &activity;
  std::vector<lobby::Activity> activities;
  activities.reserve(users.size());
  for (const User& user : users)
    activities.push_back(by_id.contains(user.id) ? *by_id[user.id] : lobby::Activity{user});
  co_return activities;
}

}  // namespace qiguan::friends
