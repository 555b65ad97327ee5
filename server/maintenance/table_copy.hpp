#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/store/sqlite.hpp"

namespace qiguan::maintenance {

// Copies a table from SQLite to its namesake in MySQL. It learns the columns and the key from SQLite, and
// holds about a MiB of rows at a time. Failures throw, with the cause.
class TableCopy {
 public:
  TableCopy(store::SqliteFile& source, store::Sql& target, std::string table);

  // In place of the rows that migrations have put there. Gives the count.
  std::int64_t write();
  // Reads every row back and compares every value.
  void verify();

 private:
  using Rows = std::vector<store::Values>;

  struct Column {
    std::string quoted_name;
    bool holds_numbers;
  };

  void for_each_batch(const std::function<void(Rows&)>& take);
  Rows read_back(const Rows& rows);

  store::SqliteFile& source_;
  store::Sql& target_;
  std::string table_;
  std::vector<Column> columns_;
  std::vector<std::size_t> key_;  // indexes of columns
  std::string column_list_;
};

}  // namespace qiguan::maintenance
