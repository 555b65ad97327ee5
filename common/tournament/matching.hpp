#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace qiguan::tournament {

// The weightiest first: no saving in later criteria outweighs one unit of an earlier one.
using Costs = std::array<std::uint32_t, 7>;

struct Edge {
  std::size_t one = 0;
  std::size_t other = 0;
  Costs costs{};
};

// Each node's mate in the perfect matching of the least total costs, if there is any.
// Throws std::overflow_error if the criteria's ranges together need more than 110 bits.
std::optional<std::vector<std::size_t>> cheapest_matching(std::size_t nodes, const std::vector<Edge>& edges);

}  // namespace qiguan::tournament
