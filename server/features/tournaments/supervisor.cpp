#include "server/features/tournaments/supervisor.hpp"

#include <utility>

#include "server/features/tournaments/list_table.hpp"
#include "server/features/tournaments/pairing.hpp"
#include "server/features/tournaments/together.hpp"
#include "server/features/tournaments/tournament_table.hpp"

namespace qiguan::tournaments {
namespace {

constexpr std::int64_t kMaxDue = 1000;
constexpr std::size_t kMaxAtOnce = 16;

bool awaits_its_time(const Summary& tournament) {
  return tournament.starts_at != 0 && tournament.playing == 0;
}

// 0 for never.
Ms next_due_at(const Summary& tournament) {
  if (tournament.status == Status::finished) return 0;
  return awaits_its_time(tournament) ? tournament.starts_at
                                     : tournament.changed_at + Supervisor::kAbandonedMs;
}

}  // namespace

Task<> Supervisor::look_at_due() {
  if (!database_.is_up()) co_return;
  const Ms now = clock_.wall_ms();
  const std::vector<std::string> ids =
      co_await database_.read([&](store::Sql& sql) { return due_ids(sql, now, kMaxDue); });
  for (std::size_t next = 0; next < ids.size();) {
    std::vector<Task<>> looks;
    while (next < ids.size() && looks.size() < kMaxAtOnce) looks.push_back(look_at(ids[next++]));
    co_await run_together(loop_, std::move(looks));
  }
}

Task<> Supervisor::look_at(std::string id) {
  const StatePtr state = co_await repository_.get(id);
  const Tournament& tournament = state->tournament;
  const bool in_order = co_await board_rooms_.reconcile(state);
  const Ms due_at = next_due_at(tournament);
  if (due_at == 0 || clock_.wall_ms() < due_at) {
    if (!in_order) co_return;  // so it stays due
    // The node that made the change may have died before it told anyone.
    if (!membership_.is_alone()) announcer_.announce(id, Recipients());
    co_return co_await database_.write(
        [&](store::Sql& sql) { set_due_at(sql, id, tournament.version, due_at); });
  }
  if (awaits_its_time(tournament)) co_return co_await start_due_round(state);
  co_await repository_.edit(id, "", [&](Change& change) {
    if (change.tournament.version == tournament.version) abandon(change);
  });
}

Task<> Supervisor::start_due_round(StatePtr state) {
  const Tournament& tournament = state->tournament;
  Stall stall = Stall::none;
  try {
    co_await director_.start_round(tournament.id, "", tournament.round + 1);
  } catch (const Refusal& refusal) {
    stall = stall_of(refusal);
  }
  if (stall == Stall::none) co_return;
  co_await repository_.edit(tournament.id, "", [&](Change& change) {
    if (change.tournament.version != tournament.version) return;
    change.tournament.stalled = stall;
    change.tournament.starts_at = 0;
    change.to_tell.everyone = true;
  });
}

}  // namespace qiguan::tournaments
