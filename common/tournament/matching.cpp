#include "common/tournament/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

// LEMON 1.3's ArrayMap calls members of std::allocator that C++20 removed. Its VectorMap does the same job.
template <class Item, class Value>
class lemon::ArrayMap<lemon::ExtendedSmartGraphBase, Item, Value>
    : public lemon::VectorMap<lemon::ExtendedSmartGraphBase, Item, Value> {
 public:
  using VectorMap<ExtendedSmartGraphBase, Item, Value>::VectorMap;
};

namespace qiguan::tournament {
namespace {

using Weight = __int128_t;
static_assert(std::numeric_limits<Weight>::is_integer, "LEMON would halve its duals inexactly");

// Leaves room for LEMON's duals, which are sums of scaled weights.
constexpr Weight kMaxTotalWeight = Weight{1} << 110;

using Units = std::array<Weight, std::tuple_size_v<Costs>>;

// A unit of each criterion weighs more than all later ones can add up to in a whole matching.
Units units_for(std::size_t nodes, const std::vector<Edge>& edges) {
  Units units{};
  Weight unit = 1;
  for (std::size_t criterion = units.size(); criterion-- > 0;) {
    units[criterion] = unit;
    std::vector<std::uint32_t> worst(nodes);
    for (const Edge& edge : edges) worst[edge.other] = std::max(worst[edge.other], edge.costs[criterion]);
    Weight range = 1;
    for (const std::uint32_t cost : worst) range += cost;
    if (range > kMaxTotalWeight / unit) throw std::overflow_error("The costs of a matching are too large.");
    unit *= range;
  }
  return units;
}

}  // namespace

std::optional<std::vector<std::size_t>> cheapest_matching(std::size_t nodes, const std::vector<Edge>& edges) {
  using Graph = lemon::SmartGraph;
  const auto node_at = [](std::size_t index) { return Graph::nodeFromId(static_cast<int>(index)); };

  Graph graph;
  Graph::EdgeMap<Weight> weights(graph);
  for (std::size_t node = 0; node < nodes; ++node) graph.addNode();
  const Units units = units_for(nodes, edges);
  for (const Edge& edge : edges) {
    Weight weight = 0;
    for (std::size_t criterion = 0; criterion < units.size(); ++criterion)
      weight -= units[criterion] * edge.costs[criterion];
    const Graph::Edge added = graph.addEdge(node_at(edge.one), node_at(edge.other));
    weights[added] = weight;
  }

  lemon::MaxWeightedPerfectMatching<Graph, Graph::EdgeMap<Weight>> matching(graph, weights);
  if (!matching.run()) return std::nullopt;
  std::vector<std::size_t> mates(nodes);
  for (std::size_t node = 0; node < nodes; ++node)
    mates[node] = static_cast<std::size_t>(Graph::id(matching.mate(node_at(node))));
  return mates;
}

}  // namespace qiguan::tournament
