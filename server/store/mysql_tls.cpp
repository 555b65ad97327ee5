// The one place where Oracle's library and MariaDB's differ.
#include "server/store/mysql_tls.hpp"

#include <fstream>
#include <stdexcept>

namespace qiguan::store {
namespace {

using SslMode = TlsOptions::Mode;

void set_mysql_option(MYSQL& connection, mysql_option option, const void* value) {
  if (mysql_options(&connection, option, value) != 0)
    throw std::runtime_error("the MySQL client library lacks an option that this ssl-mode needs");
}

void set_mysql_file(MYSQL& connection, mysql_option option, const std::string& name,
                    const std::string& file) {
  if (file.empty()) return;
  if (!std::ifstream(file)) throw std::runtime_error("can't read " + name + ' ' + file);
  set_mysql_option(connection, option, file.c_str());
}

#ifdef MARIADB_PACKAGE_VERSION_ID

// This library has no modes. Up to 3.3 it verifies the chain if it has a CA, and the host name too if told to
// verify. From 3.4 on it does both or neither, so there VERIFY_CA is as strict as VERIFY_IDENTITY.
void set_ssl_mode(MYSQL& connection, SslMode mode) {
  constexpr SslMode kVerifiesFrom =
      MARIADB_PACKAGE_VERSION_ID < 30400 ? SslMode::verify_identity : SslMode::verify_ca;
  const my_bool uses_tls = mode >= SslMode::preferred;
  const my_bool verifies = mode >= kVerifiesFrom;
  set_mysql_option(connection, MYSQL_OPT_SSL_ENFORCE, &uses_tls);
  set_mysql_option(connection, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
  // Despite its name, ENFORCE logs in without TLS if the server offers none. With a fingerprint the library
  // gives up before it has sent anything, and an empty one is not compared.
  if (mode >= SslMode::required) set_mysql_option(connection, MARIADB_OPT_TLS_PEER_FP, "");
}

#else

void set_ssl_mode(MYSQL& connection, SslMode mode) {
  const unsigned value = mode == SslMode::disabled    ? SSL_MODE_DISABLED
                         : mode == SslMode::preferred ? SSL_MODE_PREFERRED
                         : mode == SslMode::required  ? SSL_MODE_REQUIRED
                         : mode == SslMode::verify_ca ? SSL_MODE_VERIFY_CA
                                                      : SSL_MODE_VERIFY_IDENTITY;
  set_mysql_option(connection, MYSQL_OPT_SSL_MODE, &value);
}

#endif

}  // namespace

void set_tls_options(MYSQL& connection, const TlsOptions& tls) {
  if (tls.mode == SslMode::unset) return;
  if (tls.mode >= SslMode::verify_ca) set_mysql_file(connection, MYSQL_OPT_SSL_CA, "ssl-ca", tls.ca_file);
  if (tls.mode >= SslMode::preferred) {
    set_mysql_file(connection, MYSQL_OPT_SSL_CERT, "ssl-cert", tls.cert_file);
    set_mysql_file(connection, MYSQL_OPT_SSL_KEY, "ssl-key", tls.key_file);
  }
  set_ssl_mode(connection, tls.mode);
}

std::string tls_hint(MYSQL& connection, const Address& address) {
  constexpr unsigned kAccessDenied = 1045;  // also for an account with REQUIRE SSL
  constexpr unsigned kInsecureTransport = 3159;
  // All that MariaDB's library says of a wrong host name.
  if (std::string_view(mysql_error(&connection)).ends_with("Validation of SSL server certificate failed"))
    return "; the certificate is not for the host name " + address.endpoint.host;
  const unsigned code = mysql_errno(&connection);
  const bool offers_tls = (connection.server_capabilities & CLIENT_SSL) != 0;
  const bool may_demand_tls = code == kInsecureTransport || (code == kAccessDenied && offers_tls);
  if (address.tls.mode >= SslMode::preferred || !may_demand_tls) return "";
  return "; if it demands TLS, add ?ssl-mode=VERIFY_IDENTITY&ssl-ca=FILE to its address";
}

}  // namespace qiguan::store
