#include "common/records/position_cache.hpp"

#include <cstddef>
#include <ranges>
#include <vector>

#include "common/xiangqi/iccs.hpp"

namespace qiguan::records {

PositionCache::PositionCache(const Record& record, const xiangqi::Position& start)
    : record_(record), checkpoints_{{kRoot, start}}, position_(start) {}

const xiangqi::Position& PositionCache::after(NodeId node) {
  constexpr std::size_t kPliesBetweenCheckpoints = 32;
  const auto advance = [this](NodeId next) {
    position_.play(*xiangqi::parse_iccs(record_.move(next)));
    node_ = next;
    if (record_.ply(next) % kPliesBetweenCheckpoints == 0) checkpoints_.try_emplace(next, position_);
  };
  if (record_.parent(node) == node_) advance(node);
  if (node == node_) return position_;

  std::vector<NodeId> way;
  for (node_ = node; !checkpoints_.contains(node_); node_ = record_.parent(node_)) way.push_back(node_);
  position_ = checkpoints_.at(node_);
  for (const NodeId next : std::views::reverse(way)) advance(next);
  return position_;
}

}  // namespace qiguan::records
