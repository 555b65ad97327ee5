#include "common/xiangqi/ruling.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::xiangqi {
namespace {

using game::Reason;

constexpr game::Outcome drawn(Reason reason) {
  return {game::Result::draw, reason};
}

// In a free position any piece but the general may mate.
bool has_attacker(const Position& position, Side side) {
  for (PieceId id = first_id(side, position.is_free() ? kAdvisor : kHorse);
       id < first_id(side, kPawn) + full_count(kPawn); ++id) {
    if (position.square_of(id) != kNowhere) return true;
  }
  return false;
}

game::Outcome outcome_without_history(const Position& position, const MoveList& legal, int quiet_ply_limit) {
  if (legal.empty()) {
    return game::loss_for(position.turn(), in_check(position) ? Reason::checkmate : Reason::stalemate);
  }
  if (!has_attacker(position, kRed) && !has_attacker(position, kBlack)) {
    return drawn(Reason::insufficient_material);
  }
  return position.quiet_plies() >= quiet_ply_limit ? drawn(Reason::no_capture_limit) : game::Outcome{};
}

// A move can be refused on two counts; a check outweighs a chase.
void refuse(Ruling& ruling, Move move, const Offence& offence) {
  const auto known = std::ranges::find(ruling.refused, move, &OffendingMove::move);
  if (known == ruling.refused.end()) {
    ruling.refused.push_back({move, offence});
  } else if (offence.reason == Reason::perpetual_check) {
    known->offence = offence;
  }
}

// Ends the game at a third occurrence, or bars the moves with which the offender would carry on.
void judge_present(const History& history, Rule rule, Ruling& ruling) {
  const auto [last, before_last] = history.recurrence();
  if (before_last == 0) return;
  const std::vector<Move> laps = history.last_moves(before_last);
  const std::optional<Offence> offence = judge_cycle(history.position(), laps);
  if (!offence) {
    ruling.outcome = drawn(Reason::repetition);
  } else if (rule == Rule::wxf) {
    ruling.outcome = game::loss_for(offence->offender, offence->reason);
  } else if (offence->offender == history.position().turn()) {
    refuse(ruling, laps.front(), *offence);
    refuse(ruling, laps[before_last - last], *offence);
  }
}

// Refuses or warns of the move that was just played on trial.
void judge_trial(const History& history, Move move, Rule rule, int quiet_ply_limit, Ruling& ruling) {
  const Position& position = history.position();
  const Side mover = opponent(position.turn());
  const auto [last, before_last] = history.recurrence();
  // Play went on from this position before, so of the other endings only the no-capture limit can apply.
  if (last == 0 || position.quiet_plies() >= quiet_ply_limit) return;

  if (before_last != 0) {
    const std::optional<Offence> now = judge_cycle(position, history.last_moves(before_last));
    if (now && now->offender == mover) {
      if (rule == Rule::wxf) {
        ruling.warned.push_back({move, *now});
      } else {
        refuse(ruling, move, *now);
      }
      return;
    }
    if (!now || rule == Rule::wxf) return;  // the game ends, so there is no next time
  }

  // One lap is not enough to go by: two like pieces may have changed places in it.
  const std::vector<Move> lap = history.last_moves(last);
  std::vector<Move> laps = lap;
  laps.insert(laps.end(), lap.begin(), lap.end());
  std::optional<Offence> next_time = judge_cycle(position, laps);
  if (next_time && next_time->offender == mover) ruling.warned.push_back({move, std::move(*next_time)});
}

void withdraw_refused(Side mover, Ruling& ruling) {
  const auto is_refused = [&ruling](Move move) {
    return std::ranges::find(ruling.refused, move, &OffendingMove::move) != ruling.refused.end();
  };
  std::erase_if(ruling.warned, [&](const OffendingMove& warned) { return is_refused(warned.move); });
  ruling.playable.end_at(std::remove_if(ruling.playable.begin(), ruling.playable.end(), is_refused));
  if (!ruling.playable.empty()) return;
  const bool checks = std::ranges::any_of(ruling.refused, [](const OffendingMove& refused) {
    return refused.offence.reason == Reason::perpetual_check;
  });
  ruling.outcome = game::loss_for(mover, checks ? Reason::perpetual_check : Reason::perpetual_chase);
}

}  // namespace

Ruling rule_on(History& history, Rule rule, int quiet_ply_limit) {
  Ruling ruling{.playable = legal_moves(history.position())};
  ruling.outcome = outcome_without_history(history.position(), ruling.playable, quiet_ply_limit);
  if (!ruling.outcome.over()) judge_present(history, rule, ruling);
  if (ruling.outcome.over()) {
    ruling.playable.end_at(ruling.playable.begin());
    return ruling;
  }
  for (const Move move : history.returning_moves(ruling.playable)) {
    history.play(move);
    judge_trial(history, move, rule, quiet_ply_limit, ruling);
    history.take_back();
  }
  if (!ruling.refused.empty()) withdraw_refused(history.position().turn(), ruling);
  return ruling;
}

}  // namespace qiguan::xiangqi
