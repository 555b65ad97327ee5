#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "server/base/page.hpp"
#include "server/store/sql.hpp"

// A cursor holds the sort key of the last item of the page before, so a page costs the same wherever it lies.

namespace qiguan::store {

// For lists sorted by a number and then an id.
std::string cursor_of(std::int64_t number, const std::string& id);
// An empty cursor gives `start` and an empty id. Throws Refusal for a text that is no cursor.
std::pair<std::int64_t, std::string> read_cursor(const std::string& cursor, std::int64_t start);

// To follow a table's name. Left to itself, MariaDB may walk the index from the list's start to the cursor.
std::string paged_by(const Sql& sql, const std::string& index);

// The LIMIT of a page's query: one more row tells whether another page follows.
inline std::int64_t rows_for(const PageRequest& request) {
  return static_cast<std::int64_t>(request.limit) + 1;
}

template <class Read, class CursorAfter, class Item = std::invoke_result_t<Read, Row&>>
Page<Item> page_of(std::vector<Row> rows, const PageRequest& request, Read read, CursorAfter cursor_after) {
  Page<Item> page;
  for (std::size_t i = 0; i < rows.size() && i < request.limit; ++i) page.items.push_back(read(rows[i]));
  if (rows.size() > request.limit) page.next_cursor = cursor_after(page.items.back());
  return page;
}

}  // namespace qiguan::store
