#include "common/bots/xiangqi/endings.hpp"

#include "common/xiangqi/geometry.hpp"

namespace qiguan::xiangqi {
namespace {

struct Forces {
  Forces(const Position& position, Side side) {
    const auto count = [&](PieceKind kind) {
      const PieceId id = first_id(side, kind);
      return (position.square_of(id) != kNowhere) + (position.square_of(id + 1) != kNowhere);
    };
    advisors = count(kAdvisor);
    elephants = count(kElephant);
    horses = count(kHorse);
    chariots = count(kChariot);
    cannons = count(kCannon);
    for (PieceId id = first_id(side, kPawn); id < first_id(side, kPawn) + full_count(kPawn); ++id) {
      if (position.square_of(id) == kNowhere) continue;
      const int rank = own_rank(side, position.square_of(id));
      ++(rank == kRanks - 1 ? spent_pawns : pawns);
      high_pawns += rank <= 6;
    }
  }

  int guards() const { return advisors + elephants; }
  int minors() const { return horses + cannons; }
  int pieces() const { return chariots + minors(); }

  int advisors;
  int elephants;
  int horses;
  int chariots;
  int cannons;
  int pawns = 0;        // short of the last rank
  int high_pawns = 0;   // those of them that have not passed the palace's front
  int spent_pawns = 0;  // on the last rank
};

Prospect won_if(bool wins) {
  return wins ? Prospect::won : Prospect::drawn;
}

// Against a defender with guards at most.
Prospect against_guards(const Forces& own, const Forces& enemy) {
  const int guards = enemy.guards();
  if (own.pieces() == 0) {
    if (own.pawns <= 1) return won_if(own.pawns == 1 && guards == 0);
    if (own.pawns == 2 && guards >= 3) return Prospect::drawn;
    return own.high_pawns >= 3 ? Prospect::won : Prospect::open;
  }
  if (own.pieces() >= 2) return own.cannons == own.pieces() && guards > 2 ? Prospect::open : Prospect::won;
  if (own.chariots == 1) return won_if(guards < 4 || own.pawns + own.spent_pawns > 0);
  if (own.pawns >= 2) return own.high_pawns >= 2 ? Prospect::won : Prospect::open;
  if (own.pawns == 1) {
    const bool held = guards == 4 && (own.horses == 1 || own.high_pawns == 0 || own.advisors == 0);
    return held ? Prospect::drawn : Prospect::open;
  }
  if (own.spent_pawns > 0 && guards <= 2) return Prospect::open;
  if (own.horses == 1) return won_if(enemy.advisors <= 1 && enemy.elephants == 0);
  // A cannon needs an advisor for its screen, and an elephant too against an elephant.
  return won_if(own.advisors > 0 && (enemy.elephants == 0 || (guards == 1 && own.elephants > 0)));
}

// Whether a defender who has a horse, chariot or cannon holds.
bool is_held(const Forces& own, const Forces& enemy) {
  const int guards = enemy.guards();
  const int attackers = own.pieces() + own.pawns;
  if (attackers == 1 && own.chariots == 1) {
    return enemy.chariots > 0 || enemy.minors() >= 2 || guards >= 3 || enemy.elephants == 2 ||
           (enemy.cannons == 1 && enemy.advisors == 2);
  }
  if (attackers == 1) return true;
  if (attackers > 2) return false;
  if (own.pieces() == 0) return true;
  if (own.chariots > 0)
    return enemy.chariots > 0 && (guards == 4 || enemy.chariots >= own.pieces() + own.pawns);
  if (enemy.chariots > 0 || enemy.pieces() >= 2) return true;
  if (own.pawns == 1) return guards >= 2;
  return guards == 4 && (own.horses != 1 || enemy.cannons == 1);
}

// A guard there blocks a file that its general needs for the attack.
bool hinders_general(Side side, Square guard) {
  return in_palace(side, guard) && own_rank(side, guard) > 0;
}

}  // namespace

Prospect prospect_of(const Position& position, Side side) {
  const Forces own(position, side);
  if (own.pieces() + own.pawns + own.spent_pawns == 0) return Prospect::hopeless;
  if (own.pieces() > 2) return Prospect::open;
  const Forces enemy(position, opponent(side));
  if (enemy.pieces() > 0) return is_held(own, enemy) ? Prospect::drawn : Prospect::open;
  const Prospect prospect = against_guards(own, enemy);
  // A pawn can block, wait or attack, and so spoil a win that needs every tempo.
  return prospect == Prospect::won && enemy.pawns + enemy.spent_pawns > 0 ? Prospect::open : prospect;
}

bool is_lone_piece_against_guards(const Position& position) {
  const Forces red(position, kRed);
  const Forces black(position, kBlack);
  return red.pieces() + black.pieces() == 1 && red.pawns + black.pawns == 0 &&
         (red.pieces() == 1 ? black : red).guards() <= 2;
}

std::optional<int> plain_score_of_win(const Position& position) {
  const Side side = Forces(position, kRed).pieces() > 0 ? kRed : kBlack;
  if (prospect_of(position, side) != Prospect::won) return std::nullopt;
  int lead = 1500 - 200 * Forces(position, opponent(side)).guards();
  for (PieceId id = first_id(side, kAdvisor); id < first_id(side, kHorse); ++id) {
    if (position.square_of(id) != kNowhere && hinders_general(side, position.square_of(id))) lead -= 20;
  }
  return side == position.turn() ? lead : -lead;
}

bool is_idle_guard_move(const Position& position, Move move) {
  const PieceKind kind = position.at(move.from).kind();
  if (kind != kAdvisor && kind != kElephant) return false;
  const Forces own(position, position.turn());
  return own.horses + own.chariots > 0 && !hinders_general(position.turn(), move.from);
}

}  // namespace qiguan::xiangqi
