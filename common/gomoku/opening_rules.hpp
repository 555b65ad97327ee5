#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/gomoku/board.hpp"
#include "common/gomoku/move.hpp"

// The opening rules, as data for OpeningState.

namespace qiguan::gomoku {

enum class Task : std::uint8_t {
  place,    // a stone within the step's square
  declare,  // how many fifth stones Black must offer
  offer,    // that many, one a move
  keep,     // one of the offered stones
  choose,   // a colour: swap or stay
  play,     // the first ordinary move
};

struct Step {
  Task task = Task::place;
  Colour by = kBlack;     // who acts, by the colour that they hold at that moment
  int square = kSize;     // the width of the central square for a stone
  bool may_swap = false;  // instead, which leaves the step to the other player
  bool may_fork = false;  // instead, unless they have just swapped
};

struct OpeningRule {
  std::string_view name;
  std::string_view rule;
  std::span<const Step> steps;
  // The move that leaves a step which may fork, and the steps that follow it.
  Move fork;
  std::span<const Step> fork_steps;
};

inline constexpr int kMostDeclared = 8;

inline constexpr std::array kSwap2Steps{
    Step{.by = kBlack},
    Step{.by = kBlack},
    Step{.by = kBlack},
    Step{.task = Task::play, .by = kWhite, .may_swap = true, .may_fork = true},
};
inline constexpr std::array kTwoMoreStones{
    Step{.by = kWhite},
    Step{.by = kWhite},
    Step{.task = Task::choose, .by = kBlack, .may_swap = true},
};

inline constexpr std::array kSoosyrvSteps{
    Step{.by = kBlack, .square = 1},           Step{.by = kBlack, .square = 3},
    Step{.by = kBlack, .square = 5},           Step{.by = kWhite, .may_swap = true},
    Step{.task = Task::declare, .by = kWhite}, Step{.task = Task::offer, .by = kBlack, .may_swap = true},
    Step{.task = Task::keep, .by = kWhite},
};

inline constexpr std::array kTaraguchiSteps{
    Step{.by = kBlack, .square = 1},
    Step{.by = kWhite, .square = 3, .may_swap = true},
    Step{.by = kBlack, .square = 5, .may_swap = true},
    Step{.by = kWhite, .square = 7, .may_swap = true},
    Step{.by = kBlack, .square = 9, .may_swap = true, .may_fork = true},
    Step{.task = Task::play, .by = kWhite, .may_swap = true},
};
inline constexpr std::array kTenOffers{
    Step{.task = Task::offer, .by = kBlack},
    Step{.task = Task::keep, .by = kWhite},
};

inline constexpr OpeningRule kSwap2{"swap2", "standard", kSwap2Steps, Move{Move::Verb::extend},
                                    kTwoMoreStones};
inline constexpr OpeningRule kSoosyrv8{"soosyrv8", "renju", kSoosyrvSteps};
inline constexpr OpeningRule kTaraguchi10{"taraguchi10", "renju", kTaraguchiSteps,
                                          Move{.verb = Move::Verb::declare, .count = kMostOffers},
                                          kTenOffers};

}  // namespace qiguan::gomoku
