#include "server/store/migrations.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/store/embedded.hpp"
#include "server/store/mysql.hpp"

namespace qiguan::store {
namespace {

bool is_mysql(const Sql& sql) {
  return sql.dialect() == Sql::Dialect::mysql;
}

std::vector<std::string_view> scripts_for(const Sql& sql, std::string_view folder) {
  if (folder.empty()) folder = is_mysql(sql) ? "mysql" : "sqlite";
  std::vector<std::string_view> scripts;
  for (const EmbeddedFile& file : embedded::migrations()) {
    if (file.path.starts_with(std::string(folder) + '/')) scripts.push_back(file.content);
  }
  return scripts;
}

// A statement ends with the semicolon that ends a line.
void run_script(Sql& sql, std::string_view script) {
  for (std::size_t end = 0; (end = script.find(";\n")) != std::string_view::npos;
       script.remove_prefix(end + 2)) {
    sql.run_plain(std::string(script.substr(0, end)));
  }
}

}  // namespace

std::vector<std::string> tables_of(Sql& sql) {
  std::vector<std::string> tables = first_column(sql.run(
      is_mysql(sql) ? "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()"
                    : "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"));
  std::ranges::sort(tables);
  return tables;
}

Format readable_format(Sql& sql, std::string_view folder) {
  const std::vector<std::string> tables = tables_of(sql);
  if (std::ranges::count(tables, kUnfinishedMoveTable) > 0) {
    throw ForeignData(
        "the MySQL database holds an unfinished move; let `qiguan move` end, or run it again if it was cut "
        "short");
  }
  Format format{.known = std::ssize(scripts_for(sql, folder))};
  if (std::ranges::count(tables, "migrations") > 0)
    format.stored = sql.run("SELECT MAX(version) FROM migrations").at(0).number();
  if (format.stored > format.known)
    throw newer_format(folder == "live" ? "the live store" : "the database", format);
  return format;
}

ForeignData newer_format(std::string_view store, Format format) {
  return ForeignData(fmt::format("{} has format {}, from a newer qiguan; this one reads up to {}", store,
                                 format.stored, format.known));
}

void migrate(Sql& sql, std::string_view folder) {
  if (const Format format = readable_format(sql, folder); format.is_outdated())
    migrate_from(format.stored, sql, folder);
}

void migrate_mysql(const Address& address) {
  constexpr unsigned kHourSeconds = 3600;
  if (!readable_format(*open_mysql(address)).is_outdated()) return;
  const auto sql = open_mysql(address, kHourSeconds);
  lock_out_migrations(*sql, kHourSeconds / 2);
  migrate(*sql);  // unless another node was quicker
}

void lock_out_migrations(Sql& sql, unsigned wait_seconds) {
  const Value wait = std::int64_t{wait_seconds};
  if (sql.run("SELECT GET_LOCK(LEFT(CONCAT('qiguan.', DATABASE()), 64), ?)", {wait}).at(0).number() != 1)
    throw Unavailable("another qiguan is still migrating the MySQL database, or moving a site into it");
}

void migrate_from(std::int64_t format, Sql& sql, std::string_view folder) {
  const std::vector<std::string_view> scripts = scripts_for(sql, folder);
  sql.run_plain("CREATE TABLE IF NOT EXISTS migrations (version INT NOT NULL PRIMARY KEY)");
  for (std::int64_t version = format + 1; version <= std::ssize(scripts); ++version) {
    // MySQL commits each change of tables by itself, so its scripts are written to be run twice.
    sql.in_transaction([&] {
      run_script(sql, scripts[version - 1]);
      sql.run("INSERT INTO migrations (version) VALUES (?)", {version});
    });
  }
}

}  // namespace qiguan::store
