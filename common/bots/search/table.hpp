#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/bots/search/score.hpp"

namespace qiguan::bots {

// The transposition table: what earlier visits to a position found. Threads may find and store at once.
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
    std::uint8_t age : 5 = 0;
    bool principal : 1 = false;  // it has been on a best line

    bool settles(int alpha, int beta) const {
      return bound == kExact || (bound == kAtLeast ? score >= beta : score <= alpha);
    }
  };

  static constexpr Bound bound_of(int score, int alpha, int beta) {
    if (score >= beta) return kAtLeast;
    return score > alpha ? kExact : kAtMost;
  }

  explicit Table(std::size_t bytes)
      : buckets_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Bucket), 1))) {}

  void clear() { std::ranges::fill(buckets_, Bucket{}); }
  void start_search() { age_ = (age_ + 1) % kAges; }
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }

  std::optional<Entry> find(std::uint64_t key, int ply) const {
    for (Slot& slot : bucket_of(key).slots) {
      Entry entry = slot.load();
      if (entry.key != key || entry.bound == 0) continue;
      entry.score = shifted(entry.score, -ply);
      return entry;
    }
    return std::nullopt;
  }

  // Replaces the position's own entry unless that is much deeper, or else the shallowest, old ones first.
  void store(std::uint64_t key, int ply, int depth, int score, Bound bound, MoveCode move, int estimate = 0,
             bool principal = false) {
    auto& slots = bucket_of(key).slots;
    Slot* victim = slots.data();
    int least_worth = kInfinite;
    for (Slot& slot : slots) {
      const Entry entry = slot.load();
      if (entry.key == key) {
        if (entry.depth > depth + 3 && entry.age == age_ && bound != kExact) return;
        if (move == kNoMove) move = entry.move;
        victim = &slot;
        break;
      }
      const int worth =
          entry.bound == 0 ? -kInfinite : entry.depth - 4 * ((kAges + age_ - entry.age) % kAges);
      victim = worth < least_worth ? &slot : victim;
      least_worth = std::min(worth, least_worth);
    }
    victim->save({key, move, shifted(score, ply), static_cast<std::int16_t>(estimate),
                  static_cast<std::uint8_t>(depth), bound, age_, principal});
  }

 private:
  static constexpr int kAges = 32;

  // The key is kept mixed with the rest, so an entry that two threads each wrote half of matches no position.
  struct Slot {
    using Words = std::array<std::uint64_t, 2>;
    Words words{};

    Entry load() {
      const std::uint64_t rest = std::atomic_ref(words[1]).load(std::memory_order_relaxed);
      return std::bit_cast<Entry>(
          Words{std::atomic_ref(words[0]).load(std::memory_order_relaxed) ^ rest, rest});
    }
    void save(const Entry& entry) {
      const auto plain = std::bit_cast<Words>(entry);
      std::atomic_ref(words[0]).store(plain[0] ^ plain[1], std::memory_order_relaxed);
      std::atomic_ref(words[1]).store(plain[1], std::memory_order_relaxed);
    }
  };
  // One cache line.
  struct alignas(64) Bucket {
    std::array<Slot, 4> slots{};
  };

  // The table counts the way to a forced result from the position, and the search from its root.
  static std::int16_t shifted(int score, int plies) {
    if (is_forced(score)) score += score > 0 ? plies : -plies;
    return static_cast<std::int16_t>(score);
  }

  Bucket& bucket_of(std::uint64_t key) const { return buckets_[key & (buckets_.size() - 1)]; }

  mutable std::vector<Bucket> buckets_;  // atomic_ref can't read a constant
  std::uint8_t age_ = 0;
};

}  // namespace qiguan::bots
