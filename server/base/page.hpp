#pragma once

#include <cstddef>
#include <iterator>
#include <string>
#include <vector>

namespace qiguan {

struct PageRequest {
  std::size_t limit = 50;
  std::string cursor;  // empty for the first page
};

template <class Item>
struct Page {
  std::vector<Item> items;
  std::string next_cursor;  // empty on the last page
};

// A page of a map that is sorted by text, whose keys serve as cursors.
template <class Map, class Pick>
auto page_of_map(const Map& map, const PageRequest& request, Pick pick) {
  Page<decltype(pick(*map.begin()))> page;
  auto entry = map.upper_bound(request.cursor);
  for (; entry != map.end() && page.items.size() < request.limit; ++entry) page.items.push_back(pick(*entry));
  if (entry != map.end()) page.next_cursor = std::prev(entry)->first;
  return page;
}

}  // namespace qiguan
