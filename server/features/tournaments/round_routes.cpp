// The requests by which arbiters run the rounds.
#include <limits>

#include "server/features/tournaments/module.hpp"
#include "server/features/tournaments/pairing.hpp"
#include "server/features/tournaments/shapes.hpp"

namespace qiguan::tournaments {
namespace {

int read_number(const Fields& fields, const char* name) {
  return static_cast<int>(fields.integer(name, 1, std::numeric_limits<int>::max()));
}

struct AtBoard {
  std::string id;
  BoardNumber number;
};

AtBoard read_board(const Fields& fields) {
  return {fields.text("tournament_id"),
          BoardNumber{read_number(fields, "round"), read_number(fields, "board")}};
}

struct Draft {
  std::string id;
  bool anew = false;
};

Draft parse_draft(const Fields& fields) {
  return {fields.text("tournament_id"), fields.flag_or_false("anew")};
}

Task<> show_draft(Services& services, Caller& caller, const Draft& request, JsonWriter& reply) {
  StatePtr state = co_await services.admit_arbiter(caller, request.id);
  if (request.anew || !state->tournament.draft) {
    co_await services.count_heavy_request(caller);
    state = co_await services.director.draft(request.id, caller.user().id, request.anew);
  }
  add_round(reply, *state, state->tournament.round + 1);
}

struct Amend {
  std::string id;
  std::vector<std::string> swap;
  std::optional<std::int64_t> version;
};

Amend parse_amend(const Fields& fields) {
  Amend request{fields.text("tournament_id"), fields.texts("swap", 2),
                fields.optional_integer("version", 0, std::numeric_limits<std::int64_t>::max())};
  if (request.swap.size() != 2 || request.swap[0] == request.swap[1])
    throw fields.must_be("swap", "the ids of two users");
  return request;
}

Task<> amend_round(Services& services, Caller& caller, const Amend& request, JsonWriter& reply) {
  co_await services.admit_arbiter(caller, request.id);
  const Refusal changed(Code::conflict, "The tournament has changed; look at the draft again.");
  co_await services.repository.edit(request.id, caller.user().id, [&](Change& change) {
    if (request.version && *request.version != change.tournament.version) throw Refusal(changed);
    amend_draft(change, request.swap[0], request.swap[1]);
  });
  const StatePtr state = co_await services.repository.get(request.id);
  if (!state->tournament.draft) throw Refusal(changed);
  add_round(reply, *state, state->tournament.round + 1);
}

struct StartRound {
  std::string id;
  std::optional<int> number;
};

StartRound parse_start(const Fields& fields) {
  StartRound request{fields.text("tournament_id")};
  if (fields.has("round")) request.number = read_number(fields, "round");
  return request;
}

Task<> start_next_round(Services& services, Caller& caller, const StartRound& request, JsonWriter& reply) {
  StatePtr state = co_await services.admit_arbiter(caller, request.id);
  if (state->tournament.playing == 0) co_await services.count_heavy_request(caller);
  const int number = co_await services.director.start_round(request.id, caller.user().id, request.number);
  state = co_await services.repository.get(request.id);
  add_round(reply, *state, number);
}

struct SetResult {
  AtBoard at;
  Result result = Result::pending;
  bool forfeit = false;
};

SetResult parse_result(const Fields& fields) {
  const Result result = tournament::result_named(fields.text("result")).value_or(Result::pending);
  if (result == Result::pending) throw fields.must_be("result", "1-0, 0-1, 1/2-1/2 or 0-0");
  const bool forfeit = fields.has("forfeit") ? fields.flag("forfeit") : result == Result::both_lose;
  if (forfeit && result == Result::draw) throw fields.must_be("forfeit", "false for a draw");
  return {read_board(fields), result, forfeit};
}

Task<> enter_result(Services& services, Caller& caller, const SetResult& request, JsonWriter&) {
  co_await services.admit_arbiter(caller, request.at.id);
  co_await services.director.set_result(request.at.id, caller.user().id, request.at.number, request.result,
                                        request.forfeit);
}

struct Pause {
  AtBoard at;
  bool paused = true;
};

Pause parse_pause(const Fields& fields) {
  return {read_board(fields), fields.flag("paused")};
}

Task<> pause_board(Services& services, Caller& caller, const Pause& request, JsonWriter&) {
  const StatePtr state = co_await services.admit_arbiter(caller, request.at.id);
  co_await services.director.set_paused(state, caller.user().id, request.at.number, request.paused);
}

struct GiveTime {
  AtBoard at;
  rooms::AddTime add;
};

GiveTime parse_add_time(const Fields& fields) {
  return {read_board(fields), rooms::AddTime{static_cast<int>(fields.integer("seat", 0, 1)),
                                             fields.integer("ms", kSecondMs, kHourMs)}};
}

Task<> give_time(Services& services, Caller& caller, const GiveTime& request, JsonWriter&) {
  const StatePtr state = co_await services.admit_arbiter(caller, request.at.id);
  co_await services.director.add_time(state, caller.user().id, request.at.number, request.add);
}

}  // namespace

void Module::install_round_routes(Registry& registry) {
  registry.route({"tournament.draft", Access::account}, parse_draft, show_draft, services_);
  registry.route({"tournament.amend", Access::account}, parse_amend, amend_round, services_);
  registry.route({"tournament.start_round", Access::account}, parse_start, start_next_round, services_);
  registry.route({"tournament.result", Access::account}, parse_result, enter_result, services_);
  registry.route({"tournament.pause", Access::account}, parse_pause, pause_board, services_);
  registry.route({"tournament.add_time", Access::account}, parse_add_time, give_time, services_);
}

}  // namespace qiguan::tournaments
