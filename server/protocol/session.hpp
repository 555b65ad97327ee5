#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <variant>

#include "server/base/allowance.hpp"
#include "server/base/metrics.hpp"
#include "server/net/site.hpp"
#include "server/protocol/hall.hpp"
#include "server/protocol/json_writer.hpp"
#include "server/protocol/routes.hpp"

namespace qiguan::protocol {

class Session;

// A request on its way to its reply.
struct Call {
  using Id = std::variant<std::nullptr_t, std::int64_t, std::string>;

  // Whoever was logged in when its turn came; not for Access::anyone.
  const User& user() const { return visitor->account.user; }

  Hall& hall;
  Session& session;
  Id id;
  const Route* route = nullptr;
  Task<> task;
  JsonWriter reply;
  std::shared_ptr<lobby::Visitor> visitor;
  Stopwatch since_frame;
};

// One connection's side of the protocol: who it is, and its requests in order.
class Session final : public net::Receiver, public std::enable_shared_from_this<Session> {
 public:
  // `anonymous_input` is by address.
  Session(Hall& hall, Allowances& anonymous_input, net::Connection& connection, net::Peer peer);

  Ms charge(std::size_t message_bytes) override;
  void on_message(std::string_view text) override;
  void on_heartbeat() override;
  void on_close() override;

  // Requests that were received are still carried out after a close; then there is no connection.
  net::Connection* connection() const { return connection_; }
  accounts::Caller caller() const;
  const std::shared_ptr<lobby::Visitor>& visitor() const { return visitor_; }
  void log_in(const accounts::Login& login);
  void log_out();
  // Where this client finds the site, for links.
  std::string site_url() const;

 private:
  static Task<> serve(std::shared_ptr<Session> self, std::unique_ptr<Call> call);
  void start_due_requests();
  void admit(Call& call);
  Refusal unless_too_often(Refusal mistake);
  Requester requester() const;
  void refuse(const Call::Id& id, const Refusal& refusal);
  void reply(JsonWriter& out);
  void leave_hall();

  Hall& hall_;
  Allowances& anonymous_input_;
  net::Connection* connection_;
  net::Peer peer_;
  std::shared_ptr<lobby::Visitor> visitor_;
  std::string token_hash_;
  Ms anonymous_since_;
  Allowance requests_;  // until there is a login
  Allowance mistakes_;
  Allowance logins_;
  std::list<std::unique_ptr<Call>> line_;
  std::uint32_t open_requests_ = 0;
  bool line_blocked_ = false;
  bool starting_ = false;
};

// What the client is told of an exception from a request's task.
Refusal refusal_for(const std::exception_ptr& error);

}  // namespace qiguan::protocol
