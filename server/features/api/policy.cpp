#include "server/features/api/policy.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace qiguan::api {
namespace {

struct Rule {
  std::string_view types;  // separated by spaces; one that ends with a dot stands for all that start so
  Policy policy;
};

using enum Transport;

// The first that names a type holds. What none names, such as a change of password, is not for API tokens.
constexpr auto kRules = std::to_array<Rule>({
    {"leaderboard.get user.get replay.get replay.list watch.list tournament.get tournament.round "
     "tournament.standings site.get site.releases",
     {public_get, Scope::read}},
    {"auth.resume watch.join watch.leave room.get tournament.follow tournament.unfollow study.join "
     "study.leave study.ping study.chat lobby.follow lobby.unfollow",
     {websocket, Scope::read}},
    {"auth.qq_start auth.qq_finish", {websocket, std::nullopt}},
    {"ping lobby. chat.phrases position. replay.export review.get user.search user.results friend.get "
     "friend.list "
     "library.get library.export library.search library.moves study.list study.export study.followers "
     "tournament.list tournament.mine tournament.players tournament.actions club.find club.list "
     "club.members club.ranking club.battles puzzle.daily puzzle.progress puzzle_set.get puzzle_set.list "
     "homework.list",
     {post, Scope::read}},

    {"invite.list invite.setting replay.share review.start friend. puzzle. tournament.join "
     "tournament.withdraw",
     {post, Scope::play}},
    {"room. battle. match. bot. invite. chat. watch. study.say", {websocket, Scope::play}},

    {"library.upload library.chunk library.import puzzle_set.read",
     {websocket, Scope::library}},  // one node holds the file
    {"library. study. puzzle_set.", {post, Scope::library}},

    // These give or take accounts, or the power to.
    {"admin.password club.add_pupils club.new_cards club.delete_pupils club.release_pupils club.remove "
     "club.appoint",
     {post, std::nullopt}},
    {"tournament. club. homework.", {post, Scope::organise}},
    {"admin.", {post, Scope::admin}},
});

bool names_type(const Rule& rule, std::string_view type) {
  const std::string types = fmt::format(" {} ", rule.types);
  const auto has = [&](std::string_view word) {
    return types.find(fmt::format(" {} ", word)) != std::string::npos;
  };
  return has(type) || has(type.substr(0, type.find('.') + 1));
}

}  // namespace

Policy policy_of(std::string_view type) {
  const auto* rule = std::ranges::find_if(kRules, [&](const Rule& one) { return names_type(one, type); });
  return rule == kRules.end() ? Policy{} : rule->policy;
}

void require_scope(rpc::Scopes granted, std::string_view type) {
  const std::optional<Scope> needed = policy_of(type).scope;
  if (!needed) throw Refusal(Code::forbidden, "No API token can do that; log in for it.", "scope");
  if (*needed == Scope::read || (granted & bit_of(*needed))) return;
  throw Refusal(
      Code::forbidden,
      fmt::format("That needs a token with the scope {}.", kScopeNames.at(static_cast<std::size_t>(*needed))),
      "scope");
}

}  // namespace qiguan::api
