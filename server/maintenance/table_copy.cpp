#include "server/maintenance/table_copy.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace qiguan::maintenance {
namespace {

constexpr std::size_t kRowsABatch = 4096;
constexpr std::size_t kBytesABatch = std::size_t{1} << 20;  // well within MySQL's max_allowed_packet

void add_to_list(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ", ") + item;
}

}  // namespace

TableCopy::TableCopy(store::SqliteFile& source, store::Sql& target, std::string table)
    : source_(source), target_(target), table_(std::move(table)) {
  for (store::Row& row :
       source.run("SELECT name, type LIKE '%INT%', pk FROM pragma_table_info(?)", {table_})) {
    columns_.push_back({'`' + row.text() + '`', row.number() != 0});
    add_to_list(column_list_, columns_.back().quoted_name);
    if (row.number() != 0) key_.push_back(columns_.size() - 1);
  }
  if (key_.empty()) throw std::runtime_error("it has no primary key");
}

std::int64_t TableCopy::write() {
  target_.run_plain(fmt::format("DELETE FROM `{}`", table_));
  const std::string insert = fmt::format("INSERT INTO `{}` ({}) VALUES ", table_, column_list_);
  std::int64_t count = 0;
  for_each_batch([&](Rows& rows) {
    store::Values values;
    for (store::Values& row : rows) std::ranges::move(row, std::back_inserter(values));
    target_.in_transaction([&] { target_.run_for_tuples(insert, columns_.size(), "", values); });
    count += std::ssize(rows);
  });
  return count;
}

void TableCopy::verify() {
  for_each_batch([&](Rows& rows) {
    Rows arrived = read_back(rows);
    std::ranges::sort(rows);
    std::ranges::sort(arrived);
    if (arrived != rows) throw std::runtime_error("MySQL does not give back what was written");
  });
}

void TableCopy::for_each_batch(const std::function<void(Rows&)>& take) {
  Rows rows;
  std::size_t bytes = 0;
  source_.for_each_row(fmt::format("SELECT {} FROM `{}`", column_list_, table_), [&](store::Values row) {
    for (const store::Value& value : row) {
      if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
    }
    rows.push_back(std::move(row));
    if (rows.size() < kRowsABatch && bytes < kBytesABatch) return;
    take(rows);
    rows.clear();
    bytes = 0;
  });
  if (!rows.empty()) take(rows);
}

TableCopy::Rows TableCopy::read_back(const Rows& rows) {
  std::string selected;
  for (const Column& column : columns_)
    add_to_list(selected, fmt::format("{0} IS NULL, {0}", column.quoted_name));
  std::string key_list;
  for (const std::size_t index : key_) add_to_list(key_list, columns_[index].quoted_name);
  store::Values keys;
  for (const store::Values& row : rows) {
    for (const std::size_t index : key_) keys.push_back(row[index]);
  }

  Rows arrived;
  const std::string select = fmt::format("SELECT {} FROM `{}` WHERE ({}) IN (", selected, table_, key_list);
  for (store::Row& row : target_.run_for_tuples(select, key_.size(), ")", keys)) {
    store::Values& values = arrived.emplace_back();
    for (const Column& column : columns_) {
      const bool is_null = row.number() != 0;
      values.push_back(column.holds_numbers ? store::Value(row.number()) : store::Value(row.text()));
      if (is_null) values.back() = std::monostate{};
    }
  }
  return arrived;
}

}  // namespace qiguan::maintenance
