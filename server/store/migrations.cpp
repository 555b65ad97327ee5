#include "server/store/migrations.hpp"

#include <fmt/core.h>

#include "server/store/embedded.hpp"

namespace qiguan::store {
namespace {

// A statement ends with the semicolon that ends a line.
void run_script(Sql& sql, std::string_view script) {
  for (std::size_t end = 0; (end = script.find(";\n")) != std::string_view::npos;
       script.remove_prefix(end + 2)) {
    sql.run_plain(std::string(script.substr(0, end)));
  }
}

}  // namespace

void migrate(Sql& sql, std::string_view folder) {
  std::vector<std::string_view> scripts;
  for (const EmbeddedFile& file : embedded::migrations()) {
    if (file.path.starts_with(std::string(folder) + '/')) scripts.push_back(file.content);
  }

  const bool mysql = sql.dialect() == Sql::Dialect::mysql;
  // The lock goes with the connection, should anything below fail.
  if (mysql && sql.run("SELECT GET_LOCK(LEFT(CONCAT('qiguan.', DATABASE()), 64), 8)").at(0).number() != 1) {
    throw Unavailable("another qiguan is still migrating the MySQL database");
  }
  sql.run_plain("CREATE TABLE IF NOT EXISTS migrations (version INT NOT NULL PRIMARY KEY)");
  const std::int64_t known = std::ssize(scripts);
  const std::int64_t applied = sql.run("SELECT MAX(version) FROM migrations").at(0).number();
  if (applied > known) {
    throw Unavailable(fmt::format(
        "the stored data has format {}, from a newer qiguan; this one reads up to {}", applied, known));
  }
  for (std::int64_t version = applied + 1; version <= known; ++version) {
    // MySQL commits each change of tables by itself, so its scripts are written to be run twice.
    sql.in_transaction([&] {
      run_script(sql, scripts[version - 1]);
      sql.run("INSERT INTO migrations (version) VALUES (?)", {version});
    });
  }
  if (mysql) sql.run_plain("DO RELEASE_ALL_LOCKS()");
}

}  // namespace qiguan::store
