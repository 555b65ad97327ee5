#include "common/xiangqi/repetition.hpp"

#include <array>
#include <cstdint>

#include "common/xiangqi/chase.hpp"

namespace qiguan::xiangqi {
namespace {

enum class Blame : std::uint8_t { none, indirect_chase, direct_chase, check };

// What one side's moves in a cycle have in common.
struct Conduct {
  bool always_checks = true;
  PieceSet always_chased = ~PieceSet{0};
  PieceSet ever_chased_directly = 0;

  void add(const Aggression& move) {
    always_checks = always_checks && move.checks;
    always_chased &= move.chased;
    ever_chased_directly |= move.chased_directly;
  }

  Blame blame() const {
    if (always_checks) return Blame::check;
    if (always_chased == 0) return Blame::none;
    return (always_chased & ever_chased_directly) != 0 ? Blame::direct_chase : Blame::indirect_chase;
  }
};

}  // namespace

std::optional<Offence> judge_cycle(Position position, std::span<const Move> moves) {
  std::array<Conduct, 2> conduct;
  for (const Move move : moves) {
    // Classifying is the costly part, and nothing that a cleared side does later can matter.
    Conduct& mover = conduct[position.turn()];
    if (mover.blame() == Blame::none) {
      position.play(move);
    } else {
      mover.add(play_and_classify(position, move));
    }
  }
  if (conduct[kRed].blame() == conduct[kBlack].blame()) return std::nullopt;

  const Side offender = conduct[kRed].blame() > conduct[kBlack].blame() ? kRed : kBlack;
  if (conduct[offender].always_checks) {
    return Offence{offender, game::Reason::perpetual_check, {position.general(opponent(offender))}};
  }
  Offence offence{offender, game::Reason::perpetual_chase, {}};
  for (const Square square : kSquares) {
    if (position.at(square) && (conduct[offender].always_chased & only(position.id_at(square))) != 0) {
      offence.victims.push_back(square);
    }
  }
  return offence;
}

}  // namespace qiguan::xiangqi
