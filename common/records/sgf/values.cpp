#include "common/records/sgf/values.hpp"

#include <array>

#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

struct SgfTermination {
  std::string_view letter;
  std::string_view word;
  std::string_view termination;
};

constexpr auto kSgfTerminations = std::to_array<SgfTermination>(
    {{"R", "Resign", "resignation"}, {"T", "Time", "timeout"}, {"F", "Forfeit", "abandoned"}});

}  // namespace

std::string sgf_point(gomoku::Point point) {
  return {static_cast<char>('a' + point.column), static_cast<char>('a' + gomoku::kSize - 1 - point.row)};
}

std::optional<gomoku::Point> point_from_sgf(std::string_view letters) {
  const std::string lower = text::lower_case(text::trim(letters));
  if (lower.size() != 2) return std::nullopt;
  const gomoku::Point point{lower[0] - 'a', gomoku::kSize - 1 - (lower[1] - 'a')};
  return on_board(point) ? std::optional(point) : std::nullopt;
}

Ending ending_from_sgf(std::string_view value) {
  value = text::trim(value);
  if (value == "0") return {"1/2-1/2"};
  if (value == "黑胜" || value == "黑勝") return {"1-0"};
  if (value == "白胜" || value == "白勝") return {"0-1"};
  const bool black = text::starts_ignoring_case(value, "B+");
  if (!black && !text::starts_ignoring_case(value, "W+")) return {value};

  Ending ending{black ? "1-0" : "0-1", value.substr(2)};
  for (const SgfTermination& known : kSgfTerminations) {
    if (text::equal_ignoring_case(value.substr(2), known.letter) ||
        text::equal_ignoring_case(value.substr(2), known.word)) {
      ending.termination = known.termination;
    }
  }
  return ending;
}

std::string sgf_ending(const Ending& ending) {
  if (ending.result == "1/2-1/2") return "0";
  if (ending.result == "*") return "?";
  if (ending.result != "1-0" && ending.result != "0-1") return std::string(ending.result);
  std::string value = ending.result == "1-0" ? "B+" : "W+";
  for (const SgfTermination& known : kSgfTerminations) {
    if (ending.termination == known.termination) value += known.letter;
  }
  return value;
}

}  // namespace qiguan::records
