#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/features/studies/study.hpp"

// A study's tree of moves. Unlike a record's, its nodes keep their ids while others are deleted or promoted.

namespace qiguan::studies {

// With the record's ids, and without an id, owner or time. Throws Refusal past the limits.
Study study_of(const records::Record& record);
records::Record record_of(const Study& study);

// `nodes` has the root, and siblings in their order.
std::vector<Node> depth_first(std::vector<Node> nodes);
// The node and all that follow from it. `nodes` is depth first.
std::vector<Node> branch_from(const std::vector<Node>& nodes, NodeId id);
// The moves that lead to the node, itself included, and are not the first among their siblings.
std::vector<NodeId> forks_towards(const std::vector<Node>& nodes, NodeId id);

// Without its id. It is judged by the position alone, so a lesson may show a repetition. Throws Refusal.
Node child_of(const Head& head, const Node& parent, const std::string& move);

// As a record keeps it.
std::string plain_comment(const std::string& text);
// `marks` with these arrows and circles in place of its own. Throws Refusal.
std::vector<records::Tag> redrawn(std::vector<records::Tag> marks, const std::string& game,
                                  const std::vector<std::string>& shapes);

std::int64_t bytes_of(const Node& node);
// Throws Refusal.
void require_within_limits(const Head& head);

}  // namespace qiguan::studies
