#include "server/engine/team.hpp"

#include <atomic>
#include <cstdint>
#include <stop_token>
#include <thread>

#include "common/bots/search/meter.hpp"

namespace qiguan::engine {

Team::Team(std::size_t table_bytes, int threads) : analyst_(table_bytes) {
  while (std::ssize(helpers_) + 1 < threads) helpers_.push_back(analyst_.make_helper());
}

bots::Analysis Team::analyse(const bots::Situation& situation, const bots::Budget& budget) {
  std::atomic<std::uint64_t> helped_nodes = 0;
  const auto help = [&](const std::stop_token& stop, bots::Analyst* helper) {
    const auto should_stop = [&] {
      helped_nodes += bots::Meter::kPollInterval;
      return stop.stop_requested();
    };
    helper->analyse(situation,
                    {.considers = budget.considers, .should_stop = should_stop, .lines = budget.lines});
  };
  const auto with_all_nodes = [&](bots::Analysis analysis) {
    analysis.nodes += helped_nodes;
    return analysis;
  };

  std::vector<std::jthread> threads;
  bots::Budget leading = budget;
  leading.should_deepen = [&](const bots::Analysis& so_far) {
    while (threads.size() < helpers_.size()) threads.emplace_back(help, helpers_[threads.size()].get());
    return !budget.should_deepen || budget.should_deepen(with_all_nodes(so_far));
  };
  return with_all_nodes(analyst_.analyse(situation, leading));
}

}  // namespace qiguan::engine
