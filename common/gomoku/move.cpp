#include "common/gomoku/move.hpp"

#include <array>
#include <cstddef>

namespace qiguan::gomoku {
namespace {

// In the order of Move::Verb.
constexpr auto kVerbWords =
    std::to_array<std::string_view>({"", kPass, "swap", "stay", "extend", "declare:", "offer:"});

std::optional<Move> with_argument(Move::Verb verb, std::string_view argument) {
  if (verb == Move::Verb::stone || verb == Move::Verb::offer) {
    const std::optional<Point> point = parse_point(argument);
    return point ? std::optional(Move{verb, *point}) : std::nullopt;
  }
  if (verb != Move::Verb::declare) return argument.empty() ? std::optional(Move{verb}) : std::nullopt;
  for (int count = 1; count <= kMostOffers; ++count) {
    if (argument == std::to_string(count)) return Move{.verb = verb, .count = count};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Move> parse_move(std::string_view text) {
  for (std::size_t verb = 0; verb < kVerbWords.size(); ++verb) {
    if (!text.starts_with(kVerbWords[verb])) continue;
    if (const auto move = with_argument(static_cast<Move::Verb>(verb), text.substr(kVerbWords[verb].size())))
      return move;
  }
  return std::nullopt;
}

std::string move_name(const Move& move) {
  std::string name(kVerbWords[static_cast<std::size_t>(move.verb)]);
  if (move.verb == Move::Verb::stone || move.verb == Move::Verb::offer) name += point_name(move.point);
  if (move.verb == Move::Verb::declare) name += std::to_string(move.count);
  return name;
}

bool is_decision(std::string_view text) {
  const std::optional<Move> move = parse_move(text);
  return move && !move->is_on_board();
}

}  // namespace qiguan::gomoku
