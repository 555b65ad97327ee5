#include <unordered_map>

#include <sqlite3.h>

#include "server/store/sql.hpp"

namespace qiguan::store {
namespace {

class Sqlite final : public Sql {
 public:
  explicit Sqlite(const std::filesystem::path& file) : file_(file.string()) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open(file_.c_str(), &opened);
    database_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, 5000);
    // FULL, because a commit must outlast a power cut too.
    run_plain("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
  }

  Dialect dialect() const override { return Dialect::sqlite; }

  std::vector<Row> execute(const std::string& statement, std::span<const Value> parameters) override {
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(prepare(statement), sqlite3_reset);
    int index = 0;
    for (const Value& value : parameters) check(bind(running.get(), ++index, value));

    std::vector<Row> rows;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(running.get())) == SQLITE_ROW) rows.emplace_back(columns(running.get()));
    if (status != SQLITE_DONE) check(status);
    return rows;
  }

  void run_plain(const std::string& statement) override {
    check(sqlite3_exec(database_.get(), statement.c_str(), nullptr, nullptr, nullptr));
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  void check(int status) const {
    if (status != SQLITE_OK)
      throw Unavailable("SQLite file " + file_ + ": " + sqlite3_errmsg(database_.get()));
  }

  sqlite3_stmt* prepare(const std::string& text) {
    if (const auto known = statements_.find(text); known != statements_.end()) return known->second.get();
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(database_.get(), text.c_str(), -1, &statement, nullptr));
    statements_.emplace(text, Statement(statement, sqlite3_finalize));
    return statement;
  }

  static int bind(sqlite3_stmt* statement, int index, const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value))
      return sqlite3_bind_int64(statement, index, *number);
    if (const auto* text = std::get_if<std::string>(&value)) {
      return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    return sqlite3_bind_null(statement, index);
  }

  static Values columns(sqlite3_stmt* statement) {
    Values values(sqlite3_column_count(statement));
    for (int i = 0; i < static_cast<int>(values.size()); ++i) {
      if (sqlite3_column_type(statement, i) == SQLITE_INTEGER) {
        values[i] = static_cast<std::int64_t>(sqlite3_column_int64(statement, i));
      } else if (const auto* text = sqlite3_column_text(statement, i)) {
        values[i] = std::string(reinterpret_cast<const char*>(text), sqlite3_column_bytes(statement, i));
      }
    }
    return values;
  }

  std::string file_;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database_{nullptr, sqlite3_close};
  std::unordered_map<std::string, Statement> statements_;
};

}  // namespace

std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& file) {
  return std::make_unique<Sqlite>(file);
}

}  // namespace qiguan::store
