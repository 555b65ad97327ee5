#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <variant>

#include "server/base/metrics.hpp"
#include "server/base/requester.hpp"
#include "server/delivery/channels.hpp"
#include "server/delivery/watchers.hpp"
#include "server/rpc/router.hpp"

namespace qiguan::rpc {

// One client's side of the protocol: who it is, and its requests in order.
class Session final : public net::Receiver, public std::enable_shared_from_this<Session> {
 public:
  // What all sessions of a node share.
  struct Context {
    Loop& loop;
    const Clock& clock;
    Router& router;
    rooms::Rooms& rooms;
    delivery::Presence& presence;
    delivery::Watchers& watchers;
    delivery::Channels& channels;
    const Options& options;
    Allowances anonymous_input;  // by address
  };

  // Without a connection, it is for one request that came by HTTP.
  Session(Context& context, net::Connection* connection, net::Peer peer);

  // Checks the login and the rate, and fills in the caller. Throws Refusal.
  void admit(Call& call);

  Ms charge(std::size_t message_bytes) override;
  void on_message(std::string_view text) override;
  void on_heartbeat() override;
  void on_close() override;

  // See Caller.
  net::Connection* connection() const { return connection_; }
  const std::string& token_hash() const { return token_hash_; }
  std::string site_url() const;
  std::shared_ptr<delivery::OnlineUser> log_in(const Account& account, const std::string& token_hash,
                                               Scopes scopes);
  void log_out();

 private:
  using Id = std::variant<std::nullptr_t, std::int64_t, std::string>;
  struct Pending {
    Id id;
    std::unique_ptr<Call> call;
    Stopwatch since_frame;
  };

  static Id read_id(const Fields& fields);
  static void begin_reply(JsonWriter& out, const Id& id, bool ok);
  static Task<> serve(std::shared_ptr<Session> self, Pending pending);
  void start_due_requests();
  void end_sequential_request();
  void start(Pending pending);
  Refusal unless_too_often(Refusal mistake);
  Requester requester() const;
  void refuse(const Id& id, const Refusal& refusal);
  void reply(JsonWriter& out);
  void go_offline();

  Context& context_;
  net::Connection* connection_;
  net::Peer peer_;
  std::shared_ptr<delivery::OnlineUser> online_;
  std::string token_hash_;
  Ms anonymous_since_;
  Requester requester_;
  Allowance requests_;  // until there is a login
  Allowance mistakes_;
  Allowance logins_;
  std::list<Pending> queue_;
  std::uint32_t open_requests_ = 0;
  delivery::SequentialRequest sequential_;  // which blocks the queue
  bool starting_ = false;
  Scopes scopes_ = kUnrestricted;
};

}  // namespace qiguan::rpc
