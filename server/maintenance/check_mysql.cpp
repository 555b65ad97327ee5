#include <fmt/core.h>

#include "server/maintenance/checks.hpp"
#include "server/store/mysql.hpp"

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

void check_mysql_tls(store::Sql& sql, store::TlsOptions::Mode mode, Findings& findings) {
  using enum store::TlsOptions::Mode;
  if (mode < preferred) return;
  store::Row status = sql.run("SHOW SESSION STATUS LIKE 'Ssl_version'").at(0);
  status.text();  // its name
  const std::string version = status.text();
  if (version.empty()) return findings.warn("it offers no TLS, and ssl-mode=PREFERRED goes on without");
  if (mode == verify_identity)
    return findings.ok(version + " is used; its certificate and host name are verified");
  if (mode == verify_ca)
    return findings.ok(version + " is used; its certificate is verified, but not its host name");
  findings.warn(version +
                " is used, but any certificate is accepted; set ssl-mode=VERIFY_IDENTITY and ssl-ca");
}

}  // namespace

void check_mysql(const store::Address& address, const DataFolder& unused, Findings& findings) {
  findings.about("mysql", [&] {
    const auto sql = open_mysql(address);
    const store::Format format = readable_format(*sql);
    store::Row server = sql->run("SELECT VERSION(), @@innodb_flush_log_at_trx_commit").at(0);
    findings.ok(fmt::format("version {} at {} answers; the database {} {}", server.text(),
                            address.endpoint.host_and_port(), address.database, describe(format)));
    check_mysql_tls(*sql, address.tls.mode, findings);
    if (is_read_only(*sql)) findings.error("it is read-only, as a replica is, but qiguan needs the primary");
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
