#pragma once

#include <memory>
#include <string>

#include "server/store/address.hpp"

// OpenSSL's.
struct ssl_st;

namespace boost::asio::ssl {
class context;
}

namespace qiguan::store {

// Verifies the server's certificate. Throws std::runtime_error if a file can't be used.
std::shared_ptr<boost::asio::ssl::context> make_tls_context(const TlsOptions& options);
// Has the handshake name that host (SNI), and accept a certificate only for it.
void expect_tls_host(ssl_st& session, const std::string& host);
// Why the server's certificate was refused; empty if it was not.
std::string certificate_problem(const ssl_st& session, const std::string& host);

}  // namespace qiguan::store
