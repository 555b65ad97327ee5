// The requests that say who plays.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "server/base/unicode.hpp"
#include "server/features/clubs/membership.hpp"
#include "server/features/tournaments/action_table.hpp"
#include "server/features/tournaments/candidates.hpp"
#include "server/features/tournaments/entry_list.hpp"
#include "server/features/tournaments/module.hpp"
#include "server/features/tournaments/settings_fields.hpp"

namespace qiguan::tournaments {
namespace {

struct AboutPlayer {
  std::string id;
  std::optional<std::string> user_id;
  std::optional<std::string> team;
};

AboutPlayer parse_about_player(const Fields& fields) {
  return {fields.text("tournament_id"), fields.optional_text("user_id"), fields.optional_text("team")};
}

Task<> join_tournament(Services& services, Caller& caller, const AboutPlayer& request, JsonWriter&) {
  const StatePtr state = co_await services.admit(caller, request.id);
  const Tournament& tournament = state->tournament;
  const std::string own_id = caller.user().id;
  const std::string user_id = request.user_id.value_or(own_id);
  if (user_id != own_id) require_arbiter(tournament, own_id);
  Candidate candidate = co_await services.database.read([&](store::Sql& sql) {
    if (!tournament.has_arbiter(own_id) && !tournament.arbiters.empty()) {
      const std::optional<Account> creator = accounts::find_account(sql, tournament.arbiters.front().id);
      if (creator && creator->blocked.contains(own_id))
        throw Refusal(Code::forbidden, "The arbiter of this tournament has blocked you.", "blocked");
    }
    Candidate found = get_candidate(sql, user_id, tournament.settings.terms.game, own_id);
    found.has_withdrawn_twice = user_id != own_id && twice_withdrawn(sql, request.id).contains(user_id);
    return found;
  });
  if (request.team)
    candidate.team = checked_team(*request.team, caller.account(), services.words, services.clock.wall_ms());
  co_await services.repository.edit(request.id, own_id, [&](Change& change) { enter(change, candidate); });
}

Task<> withdraw_player(Services& services, Caller& caller, const AboutPlayer& request, JsonWriter&) {
  co_await services.admit(caller, request.id);
  const std::string user_id = request.user_id.value_or(caller.user().id);
  co_await services.repository.edit(request.id, caller.user().id,
                                    [&](Change& change) { withdraw(change, user_id); });
}

struct EnterList {
  std::string id;
  std::string text;
};

EnterList parse_enter(const Fields& fields) {
  return {fields.text("tournament_id"), fields.text("text", Fields::kAnyLength)};
}

struct ListedPlayer {
  ListLine line;
  std::optional<Candidate> candidate;
  std::string problem;
};

using IdsByName = std::map<std::string, std::string>;  // by folded nickname

// Pupils of different classes may share a nickname, so a club's own come first.
IdsByName members_by_name(store::Sql& sql, const std::string& club_id) {
  IdsByName ids;
  for (const clubs::Member& member : clubs::members_of(sql, club_id))
    ids.emplace(folded(member.user.name), member.user.id);
  return ids;
}

std::optional<Candidate> find_listed(store::Sql& sql, const ListLine& line, const std::string& game,
                                     const IdsByName& members, const std::string& by_id) {
  for (const Reading& reading : line.readings) {
    const auto member = members.find(folded(reading.name));
    const std::optional<std::string> user_id =
        member != members.end() ? member->second : accounts::holder_of_name(sql, reading.name);
    if (!user_id) continue;
    Candidate candidate = get_candidate(sql, *user_id, game, by_id);
    if (!reading.team.empty()) candidate.team = reading.team;
    return candidate;
  }
  return std::nullopt;
}

// Empty if they have been entered.
std::string problem_of_entering(Change& change, const Candidate& candidate) {
  const Entry* entry = change.tournament.find_entry(candidate.account.user.id);
  if (entry && entry->is_active() && candidate.team.value_or(entry->team) == entry->team) return "duplicate";
  try {
    enter(change, candidate);
    return "";
  } catch (const Refusal& refusal) {
    return refusal.code == Code::forbidden ? "blocked" : refusal.detail;
  }
}

Task<> enter_list(Services& services, Caller& caller, const EnterList& request, JsonWriter& reply) {
  const StatePtr state = co_await services.admit_arbiter(caller, request.id);
  co_await services.count_heavy_request(caller);
  const std::string own_id = caller.user().id;
  std::vector<ListedPlayer> players;
  co_await services.database.read([&](store::Sql& sql) {
    players.clear();
    const IdsByName members = members_by_name(sql, state->tournament.club_id);
    const std::set<std::string> withdrawn = twice_withdrawn(sql, request.id);
    for (const ListLine& line : read_entry_list(request.text)) {
      std::optional<Candidate> found =
          find_listed(sql, line, state->tournament.settings.terms.game, members, own_id);
      if (found) found->has_withdrawn_twice = withdrawn.contains(found->account.user.id);
      players.push_back({line, std::move(found), "unknown_user"});
    }
  });
  for (ListedPlayer& player : players) {
    if (!player.candidate || !player.candidate->team) continue;
    try {
      player.candidate->team =
          checked_team(*player.candidate->team, caller.account(), services.words, services.clock.wall_ms());
    } catch (const Refusal&) {
      player.candidate.reset();
      player.problem = "bad_team";
    }
  }
  co_await services.repository.edit(request.id, caller.user().id, [&](Change& change) {
    require_unfinished(change.tournament);
    for (ListedPlayer& player : players) {
      if (player.candidate) player.problem = problem_of_entering(change, *player.candidate);
    }
  });

  reply.field("entered",
              std::erase_if(players, [](const ListedPlayer& player) { return player.problem.empty(); }));
  reply.objects("problems", players, [&](const ListedPlayer& player) {
    reply.field("line", player.line.number).field("text", player.line.text).field("problem", player.problem);
  });
}

struct GrantBye {
  std::string id;
  std::string user_id;
  std::optional<int> points;
};

GrantBye parse_bye(const Fields& fields) {
  GrantBye request{fields.text("tournament_id"), fields.text("user_id")};
  const std::int64_t points =
      fields.optional_integer("points", 0, tournament::kWinPoints).value_or(tournament::kWinPoints);
  if (!fields.flag_or_false("remove")) request.points = static_cast<int>(points);
  return request;
}

Task<> give_bye(Services& services, Caller& caller, const GrantBye& request, JsonWriter&) {
  co_await services.admit_arbiter(caller, request.id);
  co_await services.repository.edit(request.id, caller.user().id, [&](Change& change) {
    grant_bye(change, request.user_id, request.points);
  });
}

struct LineUp {
  std::string id;
  std::string team;
  std::vector<std::string> user_ids;
};

LineUp parse_lineup(const Fields& fields) {
  return {fields.text("tournament_id"), fields.text("team"), fields.texts("user_ids", kMaxTeamSize)};
}

Task<> line_up(Services& services, Caller& caller, const LineUp& request, JsonWriter&) {
  co_await services.admit(caller, request.id);
  co_await services.repository.edit(request.id, caller.user().id, [&](Change& change) {
    set_lineup(change, request.team, request.user_ids);
  });
}

}  // namespace

void Module::install_entry_routes(Registry& registry) {
  registry.route({"tournament.join", Access::account}, parse_about_player, join_tournament, services_);
  registry.route({"tournament.withdraw", Access::account}, parse_about_player, withdraw_player, services_);
  registry.route({"tournament.enter", Access::account}, parse_enter, enter_list, services_);
  registry.route({"tournament.bye", Access::account}, parse_bye, give_bye, services_);
  registry.route({"tournament.lineup", Access::account}, parse_lineup, line_up, services_);
}

}  // namespace qiguan::tournaments
