#include "server/store/sqlite.hpp"

#include <unordered_map>

#include <fmt/core.h>
#include <sqlite3.h>

namespace qiguan::store {
namespace {

std::string sqlite_uri(const std::filesystem::path& file, std::string_view options) {
  std::string uri = "file://";
  for (const char byte : absolute(file).string())
    uri += byte == '%' || byte == '?' || byte == '#' ? fmt::format("%{:X}", int{byte}) : std::string(1, byte);
  return uri.append("?").append(options);
}

class Sqlite final : public SqliteFile {
 public:
  // Given the options of a URI, it only reads.
  explicit Sqlite(const std::filesystem::path& file, std::string_view reading = {}) : file_(file.string()) {
    sqlite3* opened = nullptr;
    const int status = reading.empty() ? sqlite3_open(file_.c_str(), &opened)
                                       : sqlite3_open_v2(sqlite_uri(file, reading).c_str(), &opened,
                                                         SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
    database_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, 5000);
    if (!reading.empty()) sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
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

  void for_each_row(const std::string& statement, const std::function<void(Values)>& take) override {
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(prepare(statement), sqlite3_reset);
    int status = SQLITE_OK;
    while ((status = sqlite3_step(running.get())) == SQLITE_ROW) take(columns(running.get()));
    if (status != SQLITE_DONE) check(status);
  }

  void copy_to(const std::filesystem::path& file) override {
    Sqlite copy(file);
    copy.run_plain("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    sqlite3_backup* backup = sqlite3_backup_init(copy.database_.get(), "main", database_.get(), "main");
    if (!backup) copy.check(SQLITE_ERROR);
    const int status = sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    if (status != SQLITE_DONE)
      throw Unavailable(fmt::format("can't copy {} to {}: {}", file_, copy.file_, sqlite3_errstr(status)));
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
  auto sql = std::make_unique<Sqlite>(file);
  // FULL, because a commit must outlast a power cut too.
  sql->run_plain("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
  return sql;
}

std::unique_ptr<SqliteFile> read_sqlite(const std::filesystem::path& file) {
  return std::make_unique<Sqlite>(file, "mode=ro");
}

// Even a reader makes the log and its index if they are missing, and writes to the index.
std::unique_ptr<SqliteFile> inspect_sqlite(const std::filesystem::path& file) {
  const auto has = [real = weakly_canonical(file).string()](const char* suffix) {
    return std::filesystem::exists(real + suffix);
  };
  if (!has("-wal")) return std::make_unique<Sqlite>(file, "immutable=1");
  if (has("-shm")) return std::make_unique<Sqlite>(file, "readonly_shm=1");
  auto sql = std::make_unique<Sqlite>(file, "vfs=unix-none");
  sql->run_plain("PRAGMA locking_mode = EXCLUSIVE");  // keeps the index in memory
  return sql;
}

void require_undamaged(const std::filesystem::path& file) {
  const std::string verdict = inspect_sqlite(file)->run("PRAGMA quick_check(1)").at(0).text();
  if (verdict == "ok") return;
  throw Unavailable(
      fmt::format("SQLite file {} is damaged: {}", file.string(), verdict.substr(verdict.rfind('\n') + 1)));
}

}  // namespace qiguan::store
