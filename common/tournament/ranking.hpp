#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace qiguan::tournament {

// Sorts rows by `key`, the greatest first, and numbers their `rank`. Equal rows share one, and keep their
// order.
template <class Row, class Key>
void rank_by(std::vector<Row>& rows, Key key) {
  std::ranges::stable_sort(rows, [&](const Row& one, const Row& other) { return key(one) > key(other); });
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const bool tied = place > 0 && key(rows[place]) == key(rows[place - 1]);
    rows[place].rank = tied ? rows[place - 1].rank : place + 1;
  }
}

}  // namespace qiguan::tournament
