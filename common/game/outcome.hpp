#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace qiguan::game {

enum class Result : std::uint8_t { ongoing, first_wins, second_wins, draw };

enum class Reason : std::uint8_t {
  none,
  checkmate,
  stalemate,
  perpetual_check,
  perpetual_chase,
  repetition,
  no_capture_limit,
  insufficient_material,
  five_in_a_row,
  board_full,
  resignation,
  agreement,
  timeout,
  abandoned,
  aborted,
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

// The names in messages and stores: "1-0", "checkmate".
std::string_view name_of(Result result);
std::string_view name_of(Reason reason);
std::optional<Result> result_named(std::string_view name);
std::optional<Reason> reason_named(std::string_view name);

}  // namespace qiguan::game
