#include "common/records/pgn/round_order.hpp"

#include <algorithm>
#include <utility>

#include "common/records/limits.hpp"
#include "common/records/pgn/movetext_lexer.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {

void RoundOrder::number(std::size_t round) {
  if (depth_ == 0) pending_ = round;
}

void RoundOrder::add(Step step, std::string_view text) {
  const bool plays = depth_ == 0 && (step == Step::move || step == Step::skip_red_move);
  if (plays && pending_ > 0) begin_round(std::exchange(pending_, 0));
  if (step == Step::open) ++depth_;
  if (step == Step::close && depth_ > 0) --depth_;
  if (held_.empty()) {
    if (plays) ++plies_;
    return pass_on(step, text);
  }
  held_.back().steps.push_back({step, std::string(text), draft_.line()});
  if (++held_steps_ > kMaxMoves || draft_.failed()) flush();
}

void RoundOrder::begin_round(std::size_t round) {
  // Some number only every fifth round, and some every move.
  const bool skips = last_ > 0 && round > last_ + 1 && round - last_ > (plies_ + 1) / 2;
  if (held_.empty() && !skips) {
    last_ = round;
    plies_ = 0;
  } else if (held_.empty() || held_.back().number != round) {
    held_.push_back({round, draft_.line(), {}});
  }
}

void RoundOrder::pass_on(Step step, std::string_view text) {
  switch (step) {
    case Step::move:
      return tree_.play(text);
    case Step::word:
      return tree_.refuse(text);
    case Step::skip_red_move:
      return tree_.skip_red_move();
    case Step::comment:
      return tree_.comment(text);
    case Step::open:
      return tree_.open_variation();
    case Step::close:
      return tree_.close_variation();
    case Step::marker:
      return tree_.mark_variation(circled_number(text::first_character(text).code));
  }
}

// One wrong number makes one step back, and leaves a gap when sorted. Columns make a step back in each row.
bool RoundOrder::sort_held() {
  std::vector<std::size_t> numbers;
  std::size_t steps_back = 0;
  for (const Round& round : held_) {
    if (!numbers.empty() && round.number < numbers.back()) ++steps_back;
    numbers.push_back(round.number);
  }
  std::ranges::sort(numbers);
  if (numbers.front() <= last_ || std::ranges::adjacent_find(numbers) != numbers.end()) return false;
  const bool whole = numbers.back() == last_ + numbers.size();
  if (whole || (steps_back > 1 && 4 * steps_back >= numbers.size()))
    std::ranges::sort(held_, {}, &Round::number);
  return whole;
}

void RoundOrder::warn_of_gap() {
  std::size_t before = last_;
  for (const Round& round : held_) {
    if (round.number != before + 1) {
      const std::string number = std::to_string(round.number);
      return draft_.warn({.kind = Warning::Kind::round_order,
                          .message = "round " + number + " follows round " + std::to_string(before) +
                                     ", so moves may be missing",
                          .text = number,
                          .line = round.line});
    }
    before = round.number;
  }
}

void RoundOrder::flush() {
  if (!held_.empty()) {
    if (!sort_held()) warn_of_gap();
    const std::size_t line = draft_.line();
    for (const Round& round : std::exchange(held_, {})) {
      for (const Held& held : round.steps) {
        draft_.set_line(held.line);
        pass_on(held.step, held.text);
      }
    }
    draft_.set_line(line);
  }
  pending_ = last_ = plies_ = held_steps_ = 0;
}

}  // namespace qiguan::records
