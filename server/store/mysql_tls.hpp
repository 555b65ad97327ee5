#pragma once

#include <string>

#include <mysql.h>

#include "server/store/address.hpp"

namespace qiguan::store {

// Before connecting. Throws std::runtime_error if a file can't be read or the library refuses an option.
void set_tls_options(MYSQL& connection, const TlsOptions& tls);
// What to add to the error of a failed login, if TLS or its lack may be its cause.
std::string tls_hint(MYSQL& connection, const Address& address);

}  // namespace qiguan::store
