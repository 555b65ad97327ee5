#include "server/store/sql.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/store/mysql.hpp"

namespace qiguan::store {

std::int64_t Row::number() {
  const auto* value = std::get_if<std::int64_t>(&values_.at(next_++));
  return value ? *value : 0;
}

std::string Row::text() {
  auto* value = std::get_if<std::string>(&values_.at(next_++));
  return value ? std::move(*value) : std::string();
}

void Sql::in_transaction(const std::function<void()>& work) {
  run_plain(dialect() == Dialect::mysql ? "BEGIN" : "BEGIN IMMEDIATE");
  try {
    in_transaction_ = true;
    work();
    in_transaction_ = false;
    commit();
  } catch (...) {
    in_transaction_ = false;
    try {
      run_plain("ROLLBACK");
    } catch (const Unavailable&) {
      // The failure has ended the transaction already, and is the one to report.
    }
    throw;
  }
}

void Sql::commit() {
  try {
    run_plain("COMMIT");
  } catch (const ReadOnly&) {
    throw;  // which is a reply: nothing was committed
  } catch (const WorthRetrying& error) {
    throw Unavailable(fmt::format("{}; the transaction may have been committed", error.what()));
  }
}

std::vector<Row> Sql::run_for_tuples(std::string_view head, std::size_t width, std::string_view tail,
                                     std::span<const Value> values) {
  std::string tuple = "(?";
  for (std::size_t i = 1; i < width; ++i) tuple += ",?";
  return run_for_tuples(head, tuple + ')', tail, values);
}

std::vector<Row> Sql::run_for_tuples(std::string_view head, std::string_view tuple, std::string_view tail,
                                     std::span<const Value> values) {
  const auto width = static_cast<std::size_t>(std::ranges::count(tuple, '?'));
  std::vector<Row> rows;
  // Only these few sizes, because each is a statement that stays prepared.
  for (const std::size_t count : {128, 32, 8, 1}) {
    if (values.size() < count * width) continue;
    std::string statement = std::string(head).append(tuple);
    for (std::size_t i = 1; i < count; ++i) statement.append(",").append(tuple);
    statement += tail;
    for (; values.size() >= count * width; values = values.subspan(count * width)) {
      for (Row& row : execute(statement, values.first(count * width))) rows.push_back(std::move(row));
    }
  }
  return rows;
}

std::string Sql::or_update(std::string_view key, std::initializer_list<std::string_view> columns) const {
  const bool mysql = dialect() == Dialect::mysql;
  std::string tail =
      mysql ? " ON DUPLICATE KEY UPDATE " : fmt::format(" ON CONFLICT ({}) DO UPDATE SET ", key);
  for (const std::string_view column : columns) {
    tail += mysql ? fmt::format("{0} = VALUES({0}),", column) : fmt::format("{0} = excluded.{0},", column);
  }
  tail.pop_back();
  return tail;
}

std::vector<std::string> first_column(std::vector<Row> rows) {
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (Row& row : rows) texts.push_back(row.text());
  return texts;
}

std::optional<std::string> only_text(std::vector<Row> rows) {
  if (rows.empty()) return std::nullopt;
  return rows[0].text();
}

}  // namespace qiguan::store
