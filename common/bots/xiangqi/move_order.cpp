#include "common/bots/xiangqi/move_order.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/bots/xiangqi/exchange.hpp"
#include "common/bots/xiangqi/terms.hpp"

namespace qiguan::xiangqi {
namespace {

// The nearer a value is to the limit, the less it grows.
void nudge(std::int16_t& value, int change) {
  value += change - value * std::abs(change) / Experience::kLimit;
}

int reward_at(int depth) {
  return std::min(170 * depth - 70, 1500);
}

// By kind, the points where a piece would be attacked by a cheaper one, and where it would give check.
struct Terrain {
  explicit Terrain(const Position& position) {
    const Side enemy = opponent(position.turn());
#pragma GCC unroll 7
    for (const PieceKind kind : {kPawn, kAdvisor, kElephant, kHorse, kCannon, kChariot, kGeneral}) {
      if (kind != kGeneral) dangers[kind] = kind == kCannon ? dangers[kHorse] : attacked;
      for (PieceId id = first_id(enemy, kind); id < first_id(enemy, kind) + full_count(kind); ++id) {
        if (position.square_of(id) != kNowhere)
          attacked |= attacks(position, enemy, kind, position.square_of(id));
      }
    }
    const Square general = position.general(enemy);
    checks[kHorse] = horse_origins(position, general) & ~attacked;
    checks[kChariot] = attacks(position, enemy, kChariot, general) & ~attacked;
    checks[kCannon] = attacks(position, enemy, kCannon, general) & ~attacked;
  }

  PointSet attacked = 0;
  std::array<PointSet, kPieceKindCount> dangers{};
  std::array<PointSet, kPieceKindCount> checks{};
};

}  // namespace

Experience::Merits::Merits(const Experience& experience, const Path& path)
    : by_points_(experience.by_points_[path.position().turn()]) {
  for (std::size_t i = 0; i < kPliesBack.size(); ++i)
    after_[i] = &experience.continuations_[path.arrival_ago(kPliesBack[i])];
}

void Experience::adjust_quiet(const Path& path, int plies_ago, Side side, Move move, int arrival,
                              int change) {
  nudge(by_points_[side][point_index(move.from)][point_index(move.to)], change);
  for (const int back : kPliesBack) {
    if (const int earlier = path.arrival_ago(plies_ago + back); earlier != kNoArrival)
      nudge(continuations_[earlier][arrival], back > 2 ? change / 2 : change);
  }
}

void Experience::adjust(const Path& path, Move move, int change) {
  const Position& position = path.position();
  const int arrival = arrival_of(position.at(move.from), move.to);
  if (const Piece victim = position.at(move.to)) {
    nudge(captures_[victim.kind()][arrival], change);
  } else {
    adjust_quiet(path, 0, position.turn(), move, arrival, change);
  }
}

void Experience::learn(const Path& path, Move best, std::span<const Move> failed, int depth) {
  const bool quiet = !path.position().at(best.to);
  auto& killers = killers_[path.ply()];
  if (quiet && killers[0] != best) killers = {best, killers[0]};
  adjust(path, best, reward_at(depth));
  for (const Move move : failed) {
    if (quiet || path.position().at(move.to)) adjust(path, move, -reward_at(depth));
  }
}

void Experience::credit_last_move(const Path& path, int depth) {
  if (const std::optional<Move> move = path.move_ago(1))
    adjust_quiet(path, 1, opponent(path.position().turn()), *move, path.arrival_ago(1), reward_at(depth) / 2);
}

MovePicker::MovePicker(Path& path, const Experience& experience, const MoveList& moves, bots::MoveCode first)
    : path_(path), experience_(experience), moves_(moves) {
  if (first == bots::kNoMove) return;
  if (Move* const found = std::ranges::find(moves_, move_of(first)); found != moves_.end()) {
    first_ = std::exchange(*found, *(moves_.end() - 1));
    moves_.end_at(moves_.end() - 1);
  }
}

void MovePicker::rank_captures() {
  const Position& position = path_.position();
  for (int index = 0; const Move move : moves_) {
    if (const Piece victim = position.at(move.to)) {
      add(index, 12 * kPlainValues[victim.kind()] - kPlainValues[position.at(move.from).kind()] +
                     experience_.merit(path_, move) / 2);
    }
    ++index;
  }
}

void MovePicker::rank_quiet_moves() {
  constexpr int kKiller = 6'000;
  constexpr int kSafeCheck = 7'000;
  const Position& position = path_.position();
  const Terrain terrain(position);
  attacked_ = terrain.attacked;
  const Experience::Merits merits(experience_, path_);
  const int ply = path_.ply();
  for (int index = -1; const Move move : moves_) {
    ++index;
    if (position.at(move.to)) continue;
    const Piece piece = position.at(move.from);
    const auto holds = [](PointSet points, Square square) -> int { return (points & kPoint[square]) != 0; };
    const PointSet dangers = terrain.dangers[piece.kind()];
    const int escapes = 2 * (holds(dangers, move.from) - holds(dangers, move.to)) +
                        holds(attacked_, move.from) - holds(attacked_, move.to);
    add(index, merits.of(piece, move) + 4 * kPlainValues[piece.kind()] * escapes +
                   kKiller * experience_.is_killer(ply, move) +
                   kSafeCheck * holds(terrain.checks[piece.kind()], move.to));
  }
}

// Gives the move's index. The loops have no branch to mispredict.
int MovePicker::take_best() {
  int best = ranked_[0];
  for (int i = 1; i < ranked_count_; ++i) best = std::max(best, ranked_[i]);
  const int last = ranked_[--ranked_count_];
  for (int i = 0; i < ranked_count_; ++i) ranked_[i] = ranked_[i] == best ? last : ranked_[i];
  return best & 255;
}

std::optional<Move> MovePicker::next() {
  if (stage_ == Stage::first) {
    if (first_) return std::exchange(first_, std::nullopt);
    stage_ = Stage::captures;
    rank_captures();
  }
  if (stage_ == Stage::captures) {
    while (ranked_count_ > 0) {
      const Move move = moves_[take_best()];
      // A cannon for a horse counts as even.
      if (exchange_gains(path_.position(), move, kPlainValues[kHorse] - kPlainValues[kCannon])) return move;
      losing_[losing_count_++] = move;
    }
    stage_ = Stage::quiet_moves;
    if (!skips_quiet_moves_) rank_quiet_moves();
  }
  if (stage_ == Stage::quiet_moves && ranked_count_ > 0 && !skips_quiet_moves_) return moves_[take_best()];
  stage_ = Stage::losing_captures;
  return losing_taken_ < losing_count_ ? std::optional(losing_[losing_taken_++]) : std::nullopt;
}

}  // namespace qiguan::xiangqi
