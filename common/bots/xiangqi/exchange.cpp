#include "common/bots/xiangqi/exchange.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/bots/xiangqi/terms.hpp"
#include "common/xiangqi/geometry.hpp"

namespace qiguan::xiangqi {
namespace {

// The captures on one point. It notes which pieces have left their places, rather than move them.
class Exchange {
 public:
  Exchange(const Position& position, Square target)
      : position_(position),
        target_(target),
        rank_bits_(position.rank_bits(rank_of(target))),
        file_bits_(position.file_bits(file_of(target))) {}

  static int worth_of(Piece piece) {
    constexpr int kGeneralLost = 10'000;
    if (!piece) return 0;
    return piece.kind() == kGeneral ? kGeneralLost : kPlainValues[piece.kind()];
  }

  // What the piece on `from` loses by going there.
  int loss_of(Square from) {
    gone_ |= only(position_.id_at(from));
    if (rank_of(from) == rank_of(target_)) rank_bits_ &= ~(1U << file_of(from));
    if (file_of(from) == file_of(target_)) file_bits_ &= ~(1U << rank_of(from));
    const Side enemy = opponent(position_.at(from).side());
    if (position_.at(from).kind() == kGeneral && reaches_along_file(position_.general(enemy)))
      return worth_of(position_.at(from));
    const Square taker = cheapest_attacker(enemy);
    return taker == kNowhere ? 0 : std::max(worth_of(position_.at(from)) - loss_of(taker), 0);
  }

 private:
  bool is_open(Square square) const {
    return !position_.at(square) || (gone_ & only(position_.id_at(square))) != 0;
  }

  bool reaches_along_file(Square from) const {
    return file_of(from) == file_of(target_) &&
           (file_bits_ & bits_between(rank_of(from), rank_of(target_))) == 0;
  }

  [[gnu::always_inline]] bool reaches(Side side, PieceKind kind, Square from) const {
    const int distance = std::abs(target_ - from);
    switch (kind) {
      case kPawn:
        return target_ - from == forward(side) * kRankStep || (distance == 1 && across_river(side, from));
      case kGeneral:
        return distance == 1 || distance == kRankStep;
      case kAdvisor:
        return distance == kRankStep - 1 || distance == kRankStep + 1;
      case kElephant:
        return (distance == 2 * kRankStep - 2 || distance == 2 * kRankStep + 2) &&
               is_open(elephant_eye(from, target_));
      case kHorse: {
        const Square leg = horse_leg(from, target_);
        return leg != kNowhere && is_open(leg);
      }
      default:
        break;
    }
    const bool on_file = file_of(from) == file_of(target_);
    if (on_file == (rank_of(from) == rank_of(target_))) return false;
    const unsigned screens = on_file ? file_bits_ & bits_between(rank_of(from), rank_of(target_))
                                     : rank_bits_ & bits_between(file_of(from), file_of(target_));
    return kind == kCannon ? exactly_one(screens) : screens == 0;
  }

  Square cheapest_attacker(Side side) const {
#pragma GCC unroll 7
    for (const PieceKind kind : {kPawn, kAdvisor, kElephant, kHorse, kCannon, kChariot, kGeneral}) {
      if (kind <= kAdvisor ? !in_palace(side, target_) : kind == kElephant && across_river(side, target_))
        continue;
#pragma GCC unroll 5
      for (int number = 0; number < full_count(kind); ++number) {
        const PieceId id = first_id(side, kind) + number;
        const Square from = position_.square_of(id);
        if (reaches(side, kind, from) && (gone_ & only(id)) == 0) return from;
      }
    }
    return kNowhere;
  }

  const Position& position_;
  Square target_;
  unsigned rank_bits_;
  unsigned file_bits_;
  PieceSet gone_ = 0;
};

}  // namespace

int exchange_gain(Position& position, Move move) {
  return Exchange::worth_of(position.at(move.to)) - Exchange(position, move.to).loss_of(move.from);
}

bool exchange_gains(const Position& position, Move move, int least) {
  const int spare = Exchange::worth_of(position.at(move.to)) - least;
  if (spare < 0) return false;
  return Exchange::worth_of(position.at(move.from)) <= spare ||
         Exchange(position, move.to).loss_of(move.from) <= spare;
}

}  // namespace qiguan::xiangqi
