#include "common/records/xiangqi_readings.hpp"

#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/move_syntax.hpp"

namespace qiguan::records {
namespace {

struct Attempt {
  xiangqi::Move choice;
  xiangqi::Position position;
};

void extend(std::vector<Attempt>& attempts, Attempt attempt, xiangqi::Move move) {
  attempt.position.play(move);
  const auto same = [&](const Attempt& other) {
    return other.choice == attempt.choice && other.position.key() == attempt.position.key();
  };
  if (std::ranges::none_of(attempts, same)) attempts.push_back(attempt);
}

}  // namespace

bool names_squares(std::string_view move) {
  const std::optional<xiangqi::WrittenMove> written = xiangqi::scan_move(move);
  return !written || !std::holds_alternative<xiangqi::RelativeMove>(written->form);
}

std::string with_ranks_from_zero(std::string_view move) {
  if (!names_squares(move)) return std::string(move);
  const std::string folded = text::fold_width(move);
  std::string lowered;
  for (std::size_t at = 0; at < folded.size(); ++at) {
    if (folded.compare(at, 2, "10") == 0) {
      lowered += '9';
      ++at;
    } else {
      lowered += text::is_digit(folded[at]) ? static_cast<char>(folded[at] - 1) : folded[at];
    }
  }
  return lowered;
}

xiangqi::MoveReading read_written(const xiangqi::Position& position, std::string_view move,
                                  bool ranks_from_one) {
  if (!ranks_from_one) return xiangqi::read_move(position, move);
  xiangqi::MoveReading reading = xiangqi::read_move(position, with_ranks_from_zero(move));
  if (!reading.ok()) reading.problem += " This game counts ranks from 1; messages count them from 0.";
  return reading;
}

std::size_t playable_plies(xiangqi::Position position, std::span<const std::string> moves,
                           bool ranks_from_one) {
  std::size_t plies = 0;
  for (const std::string& move : moves) {
    const xiangqi::MoveReading reading = read_written(position, move, ranks_from_one);
    if (!reading.ok() && reading.choices.empty()) break;
    position.play(reading.ok() ? reading.move : reading.choices.front());
    ++plies;
  }
  return plies;
}

std::size_t playable_opening(std::span<const std::string> moves) {
  static const xiangqi::Position start = xiangqi::parse_fen(xiangqi::kStandardFen);
  return std::max(playable_plies(start, moves, false), playable_plies(start, moves, true));
}

std::optional<xiangqi::Move> choice_that_goes_on(const xiangqi::Position& position,
                                                 std::span<const xiangqi::Move> choices,
                                                 std::span<const std::string> later, bool ranks_from_one,
                                                 std::size_t& steps) {
  constexpr std::size_t kMostAttempts = 64;
  std::vector<Attempt> attempts;
  for (const xiangqi::Move choice : choices) extend(attempts, {choice, position}, choice);
  for (const std::string& move : later) {
    if (attempts.size() > std::min(steps, kMostAttempts)) break;
    steps -= attempts.size();
    for (const Attempt& attempt : std::exchange(attempts, {})) {
      const xiangqi::MoveReading reading = read_written(attempt.position, move, ranks_from_one);
      if (reading.ok()) extend(attempts, attempt, reading.move);
      for (const xiangqi::Move choice : reading.choices) extend(attempts, attempt, choice);
    }
    if (attempts.empty()) break;
    const xiangqi::Move first = attempts.front().choice;
    if (std::ranges::all_of(attempts, [first](const Attempt& each) { return each.choice == first; }))
      return first;
  }
  return std::nullopt;
}

}  // namespace qiguan::records
