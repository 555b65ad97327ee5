// The requests that create a tournament, set it up and close it.
#include <map>
#include <utility>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/features/clubs/membership.hpp"
#include "server/features/tournaments/candidates.hpp"
#include "server/features/tournaments/list_table.hpp"
#include "server/features/tournaments/module.hpp"
#include "server/features/tournaments/settings_fields.hpp"

namespace qiguan::tournaments {
namespace {

constexpr std::int64_t kMaxUnfinished = 20;  // of one creator
constexpr std::int64_t kCreationsAnHour = 30;

Task<> admit_creator(Services& services, const Caller& caller) {
  const std::string user_id = caller.user().id;
  require_not_muted(caller.account(), services.clock.wall_ms());
  co_await services.accounts.throttle.take("tournaments:" + user_id, kCreationsAnHour, kHourMs);
  const std::vector<std::string> unfinished = co_await services.database.read(
      [&](store::Sql& sql) { return unfinished_ids_of(sql, user_id, Role::creator, kMaxUnfinished); });
  if (std::ssize(unfinished) == kMaxUnfinished) {
    throw Refusal(Code::conflict,
                  fmt::format("You have {} unfinished tournaments; finish or cancel one.", kMaxUnfinished),
                  "too_many_tournaments");
  }
}

// Those who are gone, have blocked the creator or may not enter are left out.
template <class Add>
void add_if_allowed(Add add) {
  try {
    add();
  } catch (const Refusal&) {
    return;
  }
}

struct Create {
  SettingsPatch patch;
  std::string club_id;
  bool with_pupils = false;
};

Create parse_create(const Fields& fields) {
  for (const char* needed : {"name", "game", "system"}) fields.text(needed);
  return {read_patch(fields), fields.optional_text("club_id").value_or(""), fields.flag_or_false("pupils")};
}

// Throws Refusal unless the creator manages the club.
std::vector<Candidate> entrants_from_club(store::Sql& sql, const Create& request,
                                          const std::string& creator_id, const std::string& game) {
  clubs::require_manager(sql, request.club_id, creator_id);
  std::vector<Candidate> pupils;
  if (!request.with_pupils) return pupils;
  for (const clubs::Member& member : clubs::members_of(sql, request.club_id)) {
    if (member.role == clubs::Role::pupil)
      pupils.push_back(get_candidate(sql, member.user.id, game, creator_id));
  }
  return pupils;
}

Task<> create_tournament(Services& services, Caller& caller, Create& request, JsonWriter& reply) {
  SettingsPatch& patch = request.patch;
  screen_texts(patch, caller.account(), services.words, services.clock.wall_ms());
  Settings settings = patched(Settings(), patch);
  settings.terms = services.seating.as_played(settings.terms);
  // Strangers could enter it, and so reach its creator.
  require_may_enter(caller.account().affiliation, "");
  co_await admit_creator(services, caller);
  std::vector<Candidate> entrants;
  if (!request.club_id.empty()) {
    const std::string creator_id = caller.user().id;
    entrants = co_await services.database.read(
        [&](store::Sql& sql) { return entrants_from_club(sql, request, creator_id, settings.terms.game); });
  }
  const std::string id = co_await services.repository.create(caller.user(), [&](Change& change) {
    change.tournament.settings = settings;
    change.tournament.starts_at = patch.starts_at.value_or(0);
    change.tournament.club_id = request.club_id;
    for (const Candidate& entrant : entrants) add_if_allowed([&] { enter(change, entrant); });
  });
  co_await services.hand_over(id, reply);
}

struct Update {
  std::string id;
  SettingsPatch patch;
};

Update parse_update(const Fields& fields) {
  return {fields.text("tournament_id"), read_patch(fields)};
}

Task<> update_tournament(Services& services, Caller& caller, Update& request, JsonWriter& reply) {
  co_await services.admit_arbiter(caller, request.id);
  screen_texts(request.patch, caller.account(), services.words, services.clock.wall_ms());
  co_await services.repository.edit(request.id, caller.user().id, [&](Change& change) {
    Settings settings = patched(change.tournament.settings, request.patch);
    settings.terms = services.seating.as_played(settings.terms);
    apply_settings(change, std::move(settings));
    if (request.patch.starts_at) schedule(change, *request.patch.starts_at);
  });
  co_await services.hand_over(request.id, reply);
}

struct Copy {
  std::string id;
  SettingsPatch patch;
  bool with_players = false;
};

Copy parse_copy(const Fields& fields) {
  const SettingsPatch named = read_patch(fields);
  return {fields.text("tournament_id"), SettingsPatch{.name = named.name, .starts_at = named.starts_at},
          fields.flag_or_false("players")};
}

Task<> copy_tournament(Services& services, Caller& caller, Copy& request, JsonWriter& reply) {
  const StatePtr state = co_await services.admit_arbiter(caller, request.id);
  const Tournament& original = state->tournament;
  screen_texts(request.patch, caller.account(), services.words, services.clock.wall_ms());
  co_await admit_creator(services, caller);

  const std::string copier_id = caller.user().id;
  std::vector<Account> arbiters;
  std::map<int, Candidate> players;  // in order of entry
  co_await services.database.read([&](store::Sql& sql) {
    if (!original.club_id.empty()) clubs::require_manager(sql, original.club_id, copier_id);
    arbiters.clear();
    for (const User& user : original.arbiters)
      add_if_allowed([&] { arbiters.push_back(accounts::get_account(sql, user.id)); });
    for (const Entry& entry : original.entries) {
      if (!request.with_players || !entry.is_active()) continue;
      add_if_allowed([&] {
        Candidate candidate = get_candidate(sql, entry.user.id, original.settings.terms.game, copier_id);
        candidate.team = entry.team;
        players[entry.number] = std::move(candidate);
      });
    }
  });
  const std::string id = co_await services.repository.create(caller.user(), [&](Change& change) {
    change.tournament.settings = patched(original.settings, request.patch);
    change.tournament.club_id = original.club_id;
    change.tournament.starts_at = request.patch.starts_at.value_or(0);
    for (const Account& account : arbiters) add_if_allowed([&] { add_arbiter(change, account); });
    for (const auto& player : players) add_if_allowed([&] { enter(change, player.second); });
  });
  co_await services.hand_over(id, reply);
}

struct NameArbiter {
  std::string id;
  std::optional<std::string> user_id;
  std::string name;
  bool remove = false;
};

NameArbiter parse_arbiter(const Fields& fields) {
  NameArbiter request{.id = fields.text("tournament_id"), .remove = fields.flag_or_false("remove")};
  if (fields.has("name")) {
    request.name = fields.text("name");
  } else {
    request.user_id = fields.text("user_id");
  }
  return request;
}

Task<> name_arbiter(Services& services, Caller& caller, const NameArbiter& request, JsonWriter& reply) {
  co_await services.admit_arbiter(caller, request.id);
  const Account account = co_await services.database.read([&](store::Sql& sql) {
    const auto user_id =
        request.user_id ? request.user_id : accounts::holder_of_name(sql, text::trim(request.name));
    return accounts::get_account(sql, user_id.value_or(""));
  });
  co_await services.repository.edit(request.id, caller.user().id, [&](Change& change) {
    request.remove ? remove_arbiter(change, account.user.id) : add_arbiter(change, account);
  });
  co_await services.hand_over(request.id, reply);
}

Task<> finish_tournament(Services& services, Caller& caller, const std::string& id, JsonWriter& reply) {
  co_await services.admit_arbiter(caller, id);
  co_await services.repository.edit(id, caller.user().id, finish_early);
  co_await services.hand_over(id, reply);
}

Task<> cancel_tournament(Services& services, Caller& caller, const std::string& id, JsonWriter& reply) {
  const StatePtr state = co_await services.admit(caller, id);
  if (!state->tournament.has_arbiter(caller.user().id)) {
    const bool is_admin = co_await services.accounts.directory.is_admin(caller.user().id);
    if (!is_admin) throw not_arbiter();
  }
  co_await services.director.cancel(id, caller.user().id);
  co_await services.hand_over(id, reply);
}

}  // namespace

void Module::install_setup_routes(Registry& registry) {
  const auto id = rpc::text_field("tournament_id");
  registry.route({"tournament.create", Access::account}, parse_create, create_tournament, services_);
  registry.route({"tournament.update", Access::account}, parse_update, update_tournament, services_);
  registry.route({"tournament.copy", Access::account}, parse_copy, copy_tournament, services_);
  registry.route({"tournament.arbiter", Access::account}, parse_arbiter, name_arbiter, services_);
  registry.route({"tournament.finish", Access::account}, id, finish_tournament, services_);
  registry.route({"tournament.cancel", Access::account}, id, cancel_tournament, services_);
}

}  // namespace qiguan::tournaments
