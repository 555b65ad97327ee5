#pragma once

#include <cstddef>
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

}  // namespace qiguan
