#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "common/bots/xiangqi/point_set.hpp"
#include "common/bots/xiangqi/terms.hpp"
#include "common/xiangqi/geometry.hpp"

namespace qiguan::xiangqi {

// Finds the terms that a position shows. The evaluation sums their weights, and the tuner lists them.
class Survey {
 public:
  explicit Survey(const Position& position) : position_(position) {
    for (const Side side : {kRed, kBlack}) {
      for_each_piece(side, [&](PieceKind kind, PieceId id, Square square) {
        Army& army = armies_[side];
        reach_[id] = attacks(position, side, kind, square);
        army.points |= kPoint[square];
        army.attacks_by[kind] |= reach_[id];
        army.attacks_twice |= army.attacks & reach_[id];
        army.attacks |= reach_[id];
        ++army.count[kind];
      });
    }
  }

  // From kFullPhase at the start down to 0.
  int phase() const { return armies_[kRed].strength() + armies_[kBlack].strength(); }

  // Calls `add(term)` for each term in the side's favour, as often as it applies.
  template <typename Add>
  void list_terms(Side side, Add add) const {
    if (side == position_.turn()) add(kTempo);
    for_each_piece(side,
                   [&](PieceKind kind, PieceId, Square square) { list_placement(side, kind, square, add); });
    list_play(side, add);
  }

  // Only the terms from kNearGeneral on, which depend on more than where one piece stands.
  template <typename Add>
  void list_play(Side side, Add add) const {
    const auto& count = armies_[side].count;
    add(kArmy + (count[kChariot] * 3 + count[kHorse]) * 3 + count[kCannon]);
    Assault assault;
    for_each_piece(side, [&](PieceKind kind, PieceId id, Square square) {
      list_freedom(side, kind, id, square, add);
      if (kind >= kHorse) list_attacker(side, kind, id, square, assault, add);
    });
    for_each_piece(opponent(side), [&](PieceKind kind, PieceId, Square square) {
      if ((armies_[side].attacks & kPoint[square]) != 0) list_threats(side, kind, square, add);
    });
    list_assault(side, assault, add);
  }

  // Nothing while the leader's army is large.
  std::optional<int> conversion_term(Side leader) const {
    const Army& defender = armies_[opponent(leader)];
    const int force = armies_[leader].strength() + armies_[leader].count[kPawn];
    if (force >= 10) return std::nullopt;
    return kConversion + (force * 3 + std::min(defender.strength() / 2, 2)) * 5 + defender.guards();
  }

  bool can_mate(Side side) const { return armies_[side].strength() + armies_[side].count[kPawn] > 0; }

 private:
  struct Army {
    PointSet points = 0;
    PointSet attacks = 0;
    PointSet attacks_twice = 0;
    std::array<PointSet, kPieceKindCount> attacks_by{};
    std::array<int, kPieceKindCount> count{};

    int strength() const { return 4 * count[kChariot] + 2 * (count[kHorse] + count[kCannon]); }
    int guards() const { return count[kAdvisor] + count[kElephant]; }
    PointSet cheap_attacks() const {
      return attacks_by[kPawn] | attacks_by[kAdvisor] | attacks_by[kElephant];
    }
  };

  // What a side's pieces add up to against the other general.
  struct Assault {
    int pressure = 0;
    int invaders = 0;
    PointSet cannon_moves = 0;
  };

  // Unrolled, so that each kind's branches are settled by the compiler.
  template <typename Visit>
  void for_each_piece(Side side, Visit visit) const {
#pragma GCC unroll 7
    for (int number = 0; number < kPieceKindCount; ++number) {
      const auto kind = static_cast<PieceKind>(number);
      for (PieceId id = first_id(side, kind); id < first_id(side, kind) + full_count(kind); ++id) {
        if (position_.square_of(id) != kNowhere) visit(kind, id, position_.square_of(id));
      }
    }
  }

  // Where a piece of this kind could stand without being lost for less.
  PointSet safe_points(Side side, PieceKind kind) const {
    const Army& own = armies_[side];
    const Army& enemy = armies_[opponent(side)];
    if (kind == kGeneral) return ~(own.points | enemy.attacks);
    PointSet unsafe = own.points | (enemy.attacks & ~(kind == kCannon ? own.attacks : own.attacks_twice));
    if (kind >= kHorse) unsafe |= enemy.cheap_attacks();
    if (kind == kChariot) unsafe |= enemy.attacks_by[kHorse] | enemy.attacks_by[kCannon];
    return ~unsafe;
  }

  PointSet cannon_moves(Square from) const {
    return attacks(position_, kRed, kChariot, from) & ~(armies_[kRed].points | armies_[kBlack].points);
  }

  template <typename Add>
  [[gnu::always_inline]] static void list_placement(Side side, PieceKind kind, Square square, Add add) {
    const int rank = own_rank(side, square);
    const int file = std::min(file_of(square), kFiles - 1 - file_of(square));
    add(kMaterial + static_cast<int>(kind));
    add(kOnRank + kind * 10 + rank);
    add(kOnFile + kind * 5 + file);
    add(kOnPoint + kind * 50 + rank * 5 + file);
  }

  template <typename Add>
  [[gnu::always_inline]] void list_freedom(Side side, PieceKind kind, PieceId id, Square square,
                                           Add add) const {
    if ((armies_[side].attacks & kPoint[square]) != 0) add(kProtected + static_cast<int>(kind));
    if (kind == kPawn || kind == kAdvisor) return;
    const PointSet moves = kind == kCannon ? cannon_moves(square) : reach_[id];
    add(kSafeMoves + kind * 18 + count_points(moves & safe_points(side, kind)));
    if (kind == kHorse) add(kHorseMoves + count_points(moves & ~armies_[side].points));
  }

  template <typename Add>
  [[gnu::always_inline]] void list_attacker(Side side, PieceKind kind, PieceId id, Square square,
                                            Assault& assault, Add add) const {
    const bool invades = across_river(side, square);
    if (kind == kPawn && !invades) return;
    const Side other = opponent(side);
    const Square general = position_.general(other);
    const int attacker = kind - kHorse;
    add(kAgainstAdvisors + attacker * 3 + armies_[other].count[kAdvisor]);
    add(kAgainstElephants + attacker * 3 + armies_[other].count[kElephant]);
    if (invades) {
      ++assault.invaders;
      const int ranks_short = std::max(own_rank(side, general) - own_rank(side, square), -1);
      const int files_away = std::min(std::abs(file_of(general) - file_of(square)), 4);
      add(kNearGeneral + (attacker * 6 + ranks_short + 1) * 5 + files_away);
    }
    if (const PointSet hits = reach_[id] & reach::kTables.palace[other]; hits != 0) {
      add(kPalaceAttacks + attacker * 4 + std::min(count_points(hits), 4) - 1);
      assault.pressure += kind == kCannon ? 1 : 2;
    }
    if (kind == kCannon) {
      add(kCannonWithAdvisors + armies_[side].count[kAdvisor]);
      assault.cannon_moves |= cannon_moves(square);
    }
    if (kind != kCannon && kind != kChariot) return;
    if (const std::optional<int> between = pieces_between(square, general)) {
      const bool on_file = file_of(square) == file_of(general);
      add(kLinedUp + ((kind == kCannon) * 2 + on_file) * 4 + std::min(*between, 3));
      if (kind == kCannon && *between <= 2) assault.pressure += *between == 0 ? 2 : 1;
    }
  }

  template <typename Add>
  void list_threats(Side side, PieceKind victim, Square square, Add add) const {
    const Army& own = armies_[side];
    const bool is_protected = (armies_[opponent(side)].attacks & kPoint[square]) != 0;
    const int group = (side == position_.turn()) * 2 + is_protected;
    const std::array by_class = {own.attacks_by[kHorse], own.attacks_by[kChariot], own.attacks_by[kCannon],
                                 own.cheap_attacks() | own.attacks_by[kGeneral]};
    for (int attacker = 0; attacker < 4; ++attacker) {
      if ((by_class[attacker] & kPoint[square]) != 0)
        add(kThreat + (group * 4 + attacker) * kPieceKindCount + victim);
    }
  }

  template <typename Add>
  void list_assault(Side side, Assault assault, Add add) const {
    const Side other = opponent(side);
    const Army& own = armies_[side];
    const Army& enemy = armies_[other];
    const Square general = position_.general(other);
    const std::array checks = {own.attacks_by[kHorse] & horse_origins(position_, general),
                               own.attacks_by[kChariot] & attacks(position_, other, kChariot, general),
                               assault.cannon_moves & attacks(position_, other, kCannon, general)};
    for (int attacker = 0; attacker < 3; ++attacker) {
      if ((checks[attacker] & ~(own.points | enemy.attacks)) == 0) continue;
      add(kSafeChecks + (side == position_.turn()) * 3 + attacker);
      ++assault.pressure;
    }
    add(kSiege + enemy.count[kAdvisor] * 12 + std::min(assault.pressure, 11));
    add(kInvaders + enemy.guards() * 5 + std::min(assault.invaders, 4));
    const PointSet held = enemy.attacks_twice | (enemy.attacks & ~enemy.attacks_by[kGeneral]);
    add(kWeakPalacePoints + std::min(count_points(reach::kTables.palace[other] & own.attacks & ~held), 5));

    const Square own_general = position_.general(side);
    const PointSet view = attacks(position_, side, kChariot, own_general);
    if ((view & reach::kTables.palace[other]) != 0) add(kGeneralOnOpenFile + std::min(assault.invaders, 2));
  }

  // Nothing unless the two share a rank or file.
  std::optional<int> pieces_between(Square a, Square b) const {
    if (file_of(a) == file_of(b))
      return count_points(position_.file_bits(file_of(a)) & bits_between(rank_of(a), rank_of(b)));
    if (rank_of(a) == rank_of(b))
      return count_points(position_.rank_bits(rank_of(a)) & bits_between(file_of(a), file_of(b)));
    return std::nullopt;
  }

  const Position& position_;
  std::array<Army, 2> armies_{};
  std::array<PointSet, kPieceIdCount> reach_;  // set for the pieces on the board
};

}  // namespace qiguan::xiangqi
