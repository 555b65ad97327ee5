// Runs real nodes on simulated time, network and stores, through seeded faults. docs/developers/cluster.md
// explains it.
#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "tests/sim/scenario.hpp"

namespace qiguan::sim {
namespace {

constexpr const char* kUsage =
    "usage: simulate [--first SEED] [--seeds COUNT] [--trace] [--twice] [--keep-going]\n"
    "                [--plant no-fencing|early-ack]";

struct Options {
  std::uint64_t first = 1;
  std::uint64_t seeds = 1;
  Bug bug = Bug::none;
  bool traces = false;
  bool twice = false;
  bool keeps_going = false;
};

Options read_options(const std::vector<std::string>& words) {
  Options options;
  const std::map<std::string, Bug> bugs{{"no-fencing", Bug::no_fencing}, {"early-ack", Bug::early_ack}};
  const std::map<std::string, bool*> switches{
      {"--trace", &options.traces}, {"--twice", &options.twice}, {"--keep-going", &options.keeps_going}};
  try {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == "--first") {
        options.first = std::stoull(words.at(++i));
      } else if (words[i] == "--seeds") {
        options.seeds = std::stoull(words.at(++i));
      } else if (words[i] == "--plant") {
        options.bug = bugs.at(words.at(++i));
      } else {
        *switches.at(words[i]) = true;
      }
    }
  } catch (const std::logic_error&) {
    throw std::invalid_argument(kUsage);
  }
  return options;
}

int simulate(const Options& options) {
  Report total;
  int failures = 0;
  for (std::uint64_t seed = options.first; seed < options.first + options.seeds; ++seed) {
    Report report = run_scenario(seed, options.bug, options.traces);
    if (options.twice && run_scenario(seed, options.bug, false).digest != report.digest)
      report.failure = "a second run went differently";
    total.moves += report.moves;
    total.faults += report.faults;
    total.takeovers += report.takeovers;
    total.boards += report.boards;
    if (report.failure.empty()) continue;
    fmt::print("seed {0} failed: {1}\n  to see how: simulate --first {0} --trace\n", seed, report.failure);
    std::fflush(stdout);
    ++failures;
    if (!options.keeps_going) return 1;
  }
  fmt::print(
      "{} seeds, {} failures: {} acknowledged moves, {} faults, {} rooms taken over, {} tournament boards\n",
      options.seeds, failures, total.moves, total.faults, total.takeovers, total.boards);
  // Runs in which nothing was played would pass every check.
  constexpr std::uint64_t kSeedsForATournament = 30;
  const bool has_played = total.moves > 0 && (total.boards > 0 || options.seeds < kSeedsForATournament);
  return failures == 0 && has_played ? 0 : 1;
}

}  // namespace
}  // namespace qiguan::sim

int main(int argc, char** argv) {
  try {
    return qiguan::sim::simulate(qiguan::sim::read_options({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
