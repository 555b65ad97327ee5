#pragma once

#include <unordered_map>

#include "common/records/record.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::records {

// The xiangqi position after any node of a record, at the cost of a few moves however the nodes are visited.
class PositionCache {
 public:
  PositionCache(const Record& record, const xiangqi::Position& start);

  // Needs legal moves on the way to the node. The position lasts until the next call.
  const xiangqi::Position& after(NodeId node);

 private:
  const Record& record_;
  std::unordered_map<NodeId, xiangqi::Position> checkpoints_;
  NodeId node_ = kRoot;
  xiangqi::Position position_;
};

}  // namespace qiguan::records
