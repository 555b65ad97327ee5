#include "server/store/redis_tls.hpp"

#include <fstream>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/x509v3.h>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/impl/src.hpp>

namespace qiguan::store {

std::shared_ptr<boost::asio::ssl::context> make_tls_context(const TlsOptions& options) {
  namespace ssl = boost::asio::ssl;
  auto context = std::make_shared<ssl::context>(ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  context->set_verify_mode(ssl::verify_peer);
  // OpenSSL would ask on the terminal for a key's passphrase.
  context->set_password_callback([](std::size_t, ssl::context::password_purpose) { return std::string(); });
  const auto load = [](const char* option, const std::string& file, const auto& read) {
    if (file.empty()) return;
    if (!std::ifstream(file)) throw std::runtime_error(fmt::format("can't read {} {}", option, file));
    try {
      read();
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(fmt::format("can't use {} {}: {}", option, file, error.code().message()));
    }
  };
  if (options.ca_file.empty()) context->set_default_verify_paths();
  load("ssl-ca", options.ca_file, [&] { context->load_verify_file(options.ca_file); });
  load("ssl-cert", options.cert_file, [&] { context->use_certificate_chain_file(options.cert_file); });
  load("ssl-key", options.key_file,
       [&] { context->use_private_key_file(options.key_file, ssl::context::pem); });
  return context;
}

void expect_tls_host(ssl_st& session, const std::string& host) {
  X509_VERIFY_PARAM* checks = SSL_get0_param(&session);
  if (X509_VERIFY_PARAM_set1_ip_asc(checks, host.c_str()) == 1) return;  // SNI has no addresses
  X509_VERIFY_PARAM_set_hostflags(checks, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  if (host.empty() || X509_VERIFY_PARAM_set1_host(checks, host.data(), host.size()) != 1 ||
      SSL_set_tlsext_host_name(&session, host.c_str()) != 1)
    throw std::runtime_error("TLS can't verify such a host name");
}

std::string certificate_problem(const ssl_st& session, const std::string& host) {
  const long verdict = SSL_get_verify_result(&session);
  if (verdict == X509_V_OK) return "";
  if (verdict == X509_V_ERR_HOSTNAME_MISMATCH || verdict == X509_V_ERR_IP_ADDRESS_MISMATCH)
    return "its TLS certificate is not for the host name " + host;
  return fmt::format("its TLS certificate is not trusted ({}); ssl-ca names the authority to trust",
                     X509_verify_cert_error_string(verdict));
}

}  // namespace qiguan::store
