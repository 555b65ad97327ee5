#include "server/store/redis_replicas.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

namespace qiguan::store {

void RedisReplicas::on_connected(const RedisInfo& info) {
  if (std::exchange(run_id_, info["run_id"]) == info["run_id"]) return;
  most_following_ = following_ = std::ssize(info.replica_offsets());
  await(following_);
}

// A WAIT would hold up the connection, so a replica has caught up when it reports an offset that the primary
// had a moment ago. Replicas report every second.
void RedisReplicas::observe(const RedisInfo& info, Ms now) {
  constexpr Ms kMarkHoldsMs = 2500;
  const std::vector<std::int64_t> offsets = info.replica_offsets();
  following_ = std::ssize(offsets);
  most_following_ = std::max(most_following_, following_);
  if (!are_too_few()) return;
  if (!mark_ || now - mark_->at > kMarkHoldsMs) mark_ = Mark{info.number("master_repl_offset"), now};
  const auto caught_up =
      std::ranges::count_if(offsets, [this](auto offset) { return offset >= mark_->offset; });
  if (caught_up > awaited_) await(caught_up);
}

void RedisReplicas::on_wait_answered(std::int64_t replicas) {
  if (replicas < awaited_) await(replicas);
}

void RedisReplicas::await(std::int64_t replicas) {
  mark_.reset();
  const std::int64_t before = std::exchange(awaited_, std::min(replicas, wanted_));
  if (awaited_ == before) return;
  if (!are_too_few()) return spdlog::info("Moves wait for Redis's replicas again.");
  spdlog::warn("Only {} of Redis's replicas keep up, not {}; moves are acknowledged without the rest.",
               awaited_, wanted_);
}

}  // namespace qiguan::store
