#include "server/features/tournaments/services.hpp"

#include <utility>

#include "server/features/tournaments/shapes.hpp"

namespace qiguan::tournaments {

Task<StatePtr> Services::admit(const Caller& caller, std::string id) {
  StatePtr state = co_await repository.get(std::move(id));
  const bool is_arbiter = state->tournament.has_arbiter(caller.user().id);
  std::string key = (is_arbiter ? "arbiter:" : "entrant:") + caller.user().id;
  const std::int64_t limit = is_arbiter ? kArbiterRequestsAMinute : kOwnRequestsAMinute;
  co_await store::if_possible(accounts.throttle.take(std::move(key), limit, kMinuteMs));
  co_return state;
}

Task<StatePtr> Services::admit_arbiter(const Caller& caller, std::string id) {
  StatePtr state = co_await admit(caller, std::move(id));
  require_arbiter(state->tournament, caller.user().id);
  co_return state;
}

Task<> Services::count_heavy_request(const Caller& caller) {
  return store::if_possible(
      accounts.throttle.take("pairing:" + caller.user().id, kHeavyRequestsAMinute, kMinuteMs));
}

Task<> Services::hand_over(std::string id, JsonWriter& reply) {
  const StatePtr state = co_await repository.get(std::move(id));
  add_tournament(reply, state->tournament, clock.wall_ms());
}

}  // namespace qiguan::tournaments
