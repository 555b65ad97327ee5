#include "common/game/outcome.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace qiguan::game {
namespace {

constexpr auto kResultNames = std::to_array<std::string_view>({"*", "1-0", "0-1", "1/2-1/2"});
static_assert(kResultNames.size() == static_cast<std::size_t>(Result::draw) + 1);

constexpr auto kReasonNames = std::to_array<std::string_view>(
    {"none", "checkmate", "stalemate", "perpetual_check", "perpetual_chase", "repetition", "no_capture_limit",
     "insufficient_material", "five_in_a_row", "board_full", "resignation", "agreement", "timeout",
     "abandoned", "aborted", "both_passed", "forfeit", "adjudication"});
static_assert(kReasonNames.size() == static_cast<std::size_t>(Reason::adjudication) + 1);

template <typename Enum, typename Names>
std::optional<Enum> value_named(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view name_of(Result result) {
  return kResultNames[static_cast<std::size_t>(result)];
}

std::string_view name_of(Reason reason) {
  return kReasonNames[static_cast<std::size_t>(reason)];
}

std::optional<Result> result_named(std::string_view name) {
  return value_named<Result>(kResultNames, name);
}

std::optional<Reason> reason_named(std::string_view name) {
  return value_named<Reason>(kReasonNames, name);
}

}  // namespace qiguan::game
