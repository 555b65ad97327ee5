#include "common/records/lines.hpp"

namespace qiguan::records {
namespace {

Line line_from(const Record& record, NodeId first, std::size_t parent) {
  Line line{.parent = parent};
  for (NodeId node = first; node != kNoNode; node = record.first_child(node)) line.nodes.push_back(node);
  return line;
}

}  // namespace

std::vector<Line> lines_of(const Record& record) {
  std::vector<Line> lines{line_from(record, kRoot, 0)};
  for (std::size_t index = 0; index < lines.size(); ++index) {
    // The alternatives to a variation's first move were listed with it.
    for (std::size_t step = 1; step < lines[index].nodes.size(); ++step) {
      NodeId other = record.next_sibling(lines[index].nodes[step]);
      for (; other != kNoNode; other = record.next_sibling(other))
        lines.push_back(line_from(record, other, index));
    }
  }
  return lines;
}

}  // namespace qiguan::records
