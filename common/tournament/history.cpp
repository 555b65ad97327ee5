#include "common/tournament/history.hpp"

#include <algorithm>

namespace qiguan::tournament {
namespace {

constexpr std::array<std::string_view, 5> kResultNames{"*", "1-0", "0-1", "1/2-1/2", "0-0"};

}  // namespace

std::string_view name_of(Result result) {
  return kResultNames.at(static_cast<std::size_t>(result));
}

std::optional<Result> result_named(std::string_view name) {
  const auto* found = std::ranges::find(kResultNames, name);
  if (found == kResultNames.end()) return std::nullopt;
  return static_cast<Result>(found - kResultNames.begin());
}

int points_of(Result result, std::size_t seat) {
  if (result == Result::draw) return kDrawPoints;
  return result == (seat == 0 ? Result::first_wins : Result::second_wins) ? kWinPoints : 0;
}

}  // namespace qiguan::tournament
