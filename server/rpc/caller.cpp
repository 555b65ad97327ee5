#include "server/rpc/caller.hpp"

#include "server/rpc/session.hpp"

namespace qiguan::rpc {

net::Connection* Caller::connection() const {
  return session->connection();
}

std::string Caller::token_hash() const {
  return session->token_hash();
}

std::string Caller::site_url() const {
  return session->site_url();
}

void Caller::log_in(const Account& account, const std::string& token_hash, Scopes granted) {
  online = session->log_in(account, token_hash, granted);
  scopes = granted;
}

void Caller::log_out() const {
  session->log_out();
}

}  // namespace qiguan::rpc
