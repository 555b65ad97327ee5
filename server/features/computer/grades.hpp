#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/features/computer/evaluation.hpp"

namespace qiguan::computer {

// The per cent of a point that a score promises.
int chance_of(int score);

enum class Grade : std::uint8_t { best, good, inaccuracy, mistake, blunder };

std::string_view name_of(Grade grade);

struct Verdict {
  std::size_t ply = 0;
  int seat = 0;
  std::string move;
  Grade grade = Grade::good;
  int loss = 0;  // of chance; the grade also weighs the score and forced results
};

// One for each move whose positions before and after are known.
std::vector<Verdict> verdicts_on(std::span<const std::string> moves, int first_seat,
                                 std::span<const Evaluation> positions);

struct Tally {
  int inaccuracies = 0;
  int mistakes = 0;
  int blunders = 0;
  std::optional<int> accuracy;  // the per cent of moves that are none of those
};

Tally tally_of(std::span<const Verdict> verdicts, int seat);

}  // namespace qiguan::computer
