#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace qiguan::game {

// The numbers of both enums travel between servers, and never change.
enum class Result : std::uint8_t { ongoing = 0, first_wins = 1, second_wins = 2, draw = 3 };

enum class Reason : std::uint8_t {
  none = 0,
  checkmate = 1,
  stalemate = 2,
  perpetual_check = 3,
  perpetual_chase = 4,
  repetition = 5,
  no_capture_limit = 6,
  insufficient_material = 7,
  five_in_a_row = 8,
  board_full = 9,
  resignation = 10,
  agreement = 11,
  timeout = 12,
  abandoned = 13,
  aborted = 14,
  both_passed = 15,
  // In a tournament. Without a result, both players lose.
  forfeit = 16,
  adjudication = 17,
};

struct Outcome {
  Result result = Result::ongoing;
  Reason reason = Reason::none;

  // An aborted battle is over although it has no result.
  bool over() const { return reason != Reason::none; }
  bool operator==(const Outcome&) const = default;
};

constexpr Outcome loss_for(int seat, Reason reason) {
  return {seat == 0 ? Result::second_wins : Result::first_wins, reason};
}

// The same result, seen from the other seats.
constexpr Result reversed(Result result) {
  if (result == Result::first_wins) return Result::second_wins;
  return result == Result::second_wins ? Result::first_wins : result;
}

// The names in messages and stores: "1-0", "checkmate".
std::string_view name_of(Result result);
std::string_view name_of(Reason reason);
std::optional<Result> result_named(std::string_view name);
std::optional<Reason> reason_named(std::string_view name);

}  // namespace qiguan::game
