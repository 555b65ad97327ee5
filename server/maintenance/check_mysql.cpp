#include <fmt/core.h>

#include "server/maintenance/checks.hpp"

namespace qiguan::maintenance {
namespace {

// MySQL looks at the user's rights when it prepares a statement, and these are never run.
void check_mysql_rights(store::Sql& sql, store::Format format) {
  const auto prepare = [&](const char* statement) {
    sql.run_plain(fmt::format("PREPARE trial FROM '{}'", statement));
  };
  if (format.is_outdated()) prepare("CREATE TABLE IF NOT EXISTS migrations (version INT)");
  if (format.stored == 0) return;
  prepare("INSERT INTO migrations (version) VALUES (0)");
  prepare("UPDATE migrations SET version = 0");
  prepare("DELETE FROM migrations");
}

}  // namespace

void check_mysql(const store::Address& address, const DataFolder& unused, Findings& findings) {
  findings.about("mysql", [&] {
    const auto sql = open_mysql(address);
    const store::Format format = readable_format(*sql);
    store::Row server = sql->run("SELECT VERSION(), @@read_only + 0, @@innodb_flush_log_at_trx_commit").at(0);
    findings.ok(fmt::format("version {} at {} answers; the database {} {}", server.text(),
                            address.host_and_port(), address.database, describe(format)));
    if (server.number() != 0)
      findings.error("it is read-only, as a replica is, but qiguan needs the primary");
    if (server.number() != 1)
      findings.warn("a power cut can lose its latest commits; set innodb_flush_log_at_trx_commit = 1");
    if (std::error_code unknown; format.stored == 0 && exists(unused.database(), unknown)) {
      findings.warn(fmt::format(
          "the site in {} will not be served; `qiguan move` brings it here, before the first start",
          unused.path.string()));
    }
    check_mysql_rights(*sql, format);
  });
}

}  // namespace qiguan::maintenance
