#pragma once

#include <cstddef>
#include <vector>

#include "common/records/record.hpp"

namespace qiguan::records {

// A chain of first children: the main line or a variation.
struct Line {
  std::size_t parent = 0;  // the index of the line that it leaves; 0 for the main line itself
  std::vector<NodeId> nodes;
};

// The tree as a flat list: the main line, which begins with the root, and then each variation after its
// parent.
std::vector<Line> lines_of(const Record& record);

}  // namespace qiguan::records
