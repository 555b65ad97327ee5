#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/bots/search/score.hpp"

namespace qiguan::bots {

// The transposition table: what earlier visits to a position found.
class Table {
 public:
  enum Bound : std::uint8_t { kAtLeast = 1, kAtMost = 2, kExact = kAtLeast | kAtMost };

  struct Entry {
    std::uint64_t key = 0;
    MoveCode move = kNoMove;
    std::int16_t score = 0;
    std::int16_t estimate = 0;
    std::uint8_t depth = 0;
    std::uint8_t bound : 2 = 0;
    std::uint8_t age : 6 = 0;

    bool settles(int alpha, int beta) const {
      return bound == kExact || (bound == kAtLeast ? score >= beta : score <= alpha);
    }
  };

  static constexpr Bound bound_of(int score, int alpha, int beta) {
    if (score >= beta) return kAtLeast;
    return score > alpha ? kExact : kAtMost;
  }

  explicit Table(std::size_t bytes)
      : entries_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Entry), 2))) {}

  void clear() { std::ranges::fill(entries_, Entry{}); }
  void start_search() { age_ = (age_ + 1) % 64; }
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&entries_[pair_of(key)]); }

  std::optional<Entry> find(std::uint64_t key, int ply) const {
    const Entry* pair = &entries_[pair_of(key)];
    Entry entry = pair[pair[0].key == key ? 0 : 1];
    if (entry.key != key || entry.bound == 0) return std::nullopt;
    entry.score = shifted(entry.score, -ply);
    return entry;
  }

  // The first of a pair keeps the deepest result of this search, and the second the latest of the rest.
  void store(std::uint64_t key, int ply, int depth, int score, Bound bound, MoveCode move, int estimate = 0) {
    Entry* pair = &entries_[pair_of(key)];
    const bool takes_first = pair[0].key == key || pair[0].age != age_ || pair[0].depth <= depth;
    Entry& slot = pair[takes_first && pair[1].key != key ? 0 : 1];
    if (slot.key == key) {
      if (slot.depth > depth + 3 && slot.age == age_ && bound != kExact) return;
      if (move == kNoMove) move = slot.move;
    }
    slot = {key,
            move,
            shifted(score, ply),
            static_cast<std::int16_t>(estimate),
            static_cast<std::uint8_t>(depth),
            bound,
            age_};
  }

 private:
  // The table counts the way to a forced result from the position, and the search from its root.
  static std::int16_t shifted(int score, int plies) {
    if (is_forced(score)) score += score > 0 ? plies : -plies;
    return static_cast<std::int16_t>(score);
  }

  std::size_t pair_of(std::uint64_t key) const { return key & (entries_.size() - 2); }

  std::vector<Entry> entries_;
  std::uint8_t age_ = 0;
};

}  // namespace qiguan::bots
