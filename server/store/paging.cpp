#include "server/store/paging.hpp"

#include <charconv>

namespace qiguan::store {

std::string cursor_of(std::int64_t number, const std::string& id) {
  return std::to_string(number) + '.' + id;
}

std::pair<std::int64_t, std::string> read_cursor(const std::string& cursor, std::int64_t start) {
  if (cursor.empty()) return {start, ""};
  const auto [dot, error] = std::from_chars(cursor.data(), cursor.data() + cursor.size(), start);
  if (error != std::errc() || *dot != '.')
    throw Refusal(Code::bad_request, "That is no cursor of this list.");
  return {start, dot + 1};
}

std::string paged_by(const Sql& sql, const std::string& index) {
  return sql.dialect() == Sql::Dialect::mysql ? " FORCE INDEX (" + index + ")" : "";
}

}  // namespace qiguan::store
