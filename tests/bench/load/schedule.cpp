#include "tests/bench/load/schedule.hpp"

namespace qiguan::load {
namespace {

Us offset_of(std::int64_t move, const Pace& pace, Loop& loop) {
  if (pace.per_second == 0) return 0;
  if (pace.burst > 0) return (move - move % pace.burst) * kSecond / pace.per_second;
  return (move * kSecond + loop.random_below(kSecond)) / pace.per_second;
}

}  // namespace

Timings play(Target& target, std::deque<Table>& tables, const Pace& pace) {
  if (tables.empty()) throw std::invalid_argument("there is no table to play at");
  Loop& loop = target.loop;
  Timings timings{.heard_after = std::vector<Us>(pace.moves), .noticed_after = std::vector<Us>(pace.moves)};
  timings.began_at = now_us();
  std::int64_t unheard = pace.moves;
  for (std::int64_t move = 0; move < pace.moves; ++move) {
    const Us due = timings.began_at + offset_of(move, pace, loop);
    if (due > now_us()) loop.at(due, [] {});
    while (due > now_us()) loop.turn();
    timings.noticed_after[move] = now_us() - due;
    const std::int64_t table = pace.any_table ? loop.random_below(std::ssize(tables)) : move;
    tables[table % tables.size()].move([&unheard, &heard_after = timings.heard_after[move], due] {
      heard_after = now_us() - due;
      --unheard;
    });
  }
  while (unheard > 0)
    loop.run_until("a move to be heard", [&, before = unheard] { return unheard < before; });
  timings.ended_at = now_us();
  loop.run_until("the replies to moves", [&] { return target.unanswered == 0; });
  return timings;
}

}  // namespace qiguan::load
