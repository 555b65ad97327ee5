#include "server/rpc/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/base/prefetch.hpp"
#include "server/rpc/request_json.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::rpc {
namespace {

std::string_view if_plain_host(std::string_view host) {
  constexpr std::string_view kAllowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]";
  return !host.empty() && host.size() <= 260 && host.find_first_not_of(kAllowed) == std::string_view::npos
             ? host
             : "localhost";
}

}  // namespace

Session::Session(Context& context, net::Connection* connection, net::Peer peer)
    : context_(context),
      connection_(connection),
      peer_{std::move(peer.address), std::string(if_plain_host(peer.host))},
      anonymous_since_(context.clock.now_ms()),
      requester_(requester()) {}

Ms Session::charge(std::size_t message_bytes) {
  constexpr std::size_t kCostOfFrame = 1024;
  constexpr Ms kBurstMs = 8 * kSecondMs;
  if (!context_.options.limits_enabled) return 0;
  const Ms now = context_.clock.now_ms();
  const auto cost_ms =
      static_cast<Ms>((message_bytes + kCostOfFrame) * kSecondMs / context_.options.limits.input_bytes);
  Allowance& input = online_ ? online_->input : context_.anonymous_input.of(peer_.address, now);
  return input.borrow(std::max<Ms>(cost_ms, 1), kBurstMs, now);
}

void Session::on_message(std::string_view text) {
  const Limits& limits = context_.options.limits;
  if (online_) prefetch(online_.get(), sizeof(delivery::OnlineUser));
  prefetch(token_hash_.data());
  Pending pending;
  ++metrics().requests;
  try {
    const RequestJson request(text, limits.json_depth);
    const Fields fields = request.fields();
    pending.id = read_id(fields);
    request.require_flawless();
    pending.call = context_.router.parse(fields.text("type"), fields);
  } catch (const std::exception&) {
    return refuse(pending.id, unless_too_often(refusal_for(std::current_exception())));
  }
  if (open_requests_ == limits.open_requests)
    return refuse(pending.id, Refusal(Code::rate_limited, "Too many requests await replies."));
  ++open_requests_;
  if (sequential_.running || !queue_.empty()) return queue_.push_back(std::move(pending));
  start(std::move(pending));
}

Session::Id Session::read_id(const Fields& fields) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 53;
  if (fields.has_text("id")) return fields.text("id", 64);
  return fields.integer("id", -kLargest, kLargest);
}

void Session::start_due_requests() {
  if (std::exchange(starting_, true)) return;  // a request that ends at once comes back here
  while (!sequential_.running && !queue_.empty()) {
    Pending pending = std::move(queue_.front());
    queue_.pop_front();
    start(std::move(pending));
  }
  starting_ = false;
}

void Session::start(Pending pending) {
  sequential_.running = pending.call->route->order == Order::sequential;
  spawn_for(requester_, context_.loop, serve(shared_from_this(), std::move(pending)));
}

Task<> Session::serve(std::shared_ptr<Session> self, Pending pending) {
  Call& call = *pending.call;
  try {
    self->admit(call);
    begin_reply(call.reply, pending.id, true);
    co_await self->context_.router.run(call);
    self->reply(call.reply);
  } catch (const std::exception&) {
    self->refuse(pending.id, refusal_for(std::current_exception()));
  }
  if (call.route->type == "battle.move") metrics().move_latency.record(pending.since_frame.elapsed());
  --self->open_requests_;
  if (call.route->order == Order::concurrent) co_return;
  self->end_sequential_request();
}

void Session::end_sequential_request() {
  if (std::exchange(sequential_, {}).login_ended && online_)
    context_.presence.enforce(online_->account.user.id, context_.clock.wall_ms());
  start_due_requests();
}

void Session::admit(Call& call) {
  const Route& route = *call.route;
  // A connection whose login was ended is closing, but may have requests in its queue.
  if (online_ && (!online_->account.tokens.contains(token_hash_) ||
                  context_.clock.wall_ms() < online_->account.banned_until))
    log_out();
  if (route.access != Access::anyone && !online_)
    throw unless_too_often(Refusal(Code::unauthenticated, "Log in first."));
  const Limits& limits = context_.options.limits;
  const auto is_within_rate = [&] {
    const Ms now = context_.clock.now_ms();
    if (route.rate == RateClass::chat) return true;  // the router counts these, on all nodes
    return route.rate == RateClass::login
               ? logins_.take(limits.logins, now)
               : (online_ ? online_->requests : requests_).take(limits.requests, now);
  };
  if (context_.options.limits_enabled && !is_within_rate()) throw too_fast();
  call.caller = {route.type, online_, &peer_, this, scopes_};
}

// Mistakes have an allowance of their own, so that the first of them is named even in a flood of good
// requests.
Refusal Session::unless_too_often(Refusal mistake) {
  const Options& options = context_.options;
  if (options.limits_enabled && !mistakes_.take(options.limits.requests, context_.clock.now_ms()))
    return too_fast();
  return mistake;
}

Requester Session::requester() const {
  if (online_) return Requester::of(peer_.address, online_->account.user.id);
  return Requester::of(peer_.address, fmt::format("{}", fmt::ptr(this)));
}

void Session::begin_reply(JsonWriter& out, const Id& id, bool ok) {
  std::visit([&](const auto& value) { out.field("id", value); }, id);
  out.field("ok", ok);
}

void Session::refuse(const Id& id, const Refusal& refusal) {
  ++metrics().refusals.of(refusal.code);
  JsonWriter out;
  begin_reply(out, id, false);
  write_error(out, refusal);
  reply(out);
}

void Session::reply(JsonWriter& out) {
  if (!connection_) return;
  context_.watchers.send_now_to(*connection_);
  context_.channels.send_now_to(*connection_);
  connection_->send(net::text_frame(out.finish()), net::Urgency::first);
}

std::shared_ptr<delivery::OnlineUser> Session::log_in(const Account& account, const std::string& token_hash,
                                                      Scopes scopes) {
  const std::string& user_id = account.user.id;
  scopes_ = scopes;
  token_hash_ = token_hash;
  if (connection_ && online_ && online_->account.user.id == user_id) return online_;
  go_offline();
  online_ = connection_
                ? context_.presence.add(account, {connection_, token_hash_, peer_.address, sequential_})
                : std::make_shared<delivery::OnlineUser>(delivery::OnlineUser{account});
  requester_ = requester();
  if (connection_) context_.rooms.on_presence_changed(user_id);
  return online_;
}

void Session::log_out() {
  go_offline();
  online_.reset();
  requester_ = requester();
  scopes_ = kUnrestricted;
  anonymous_since_ = context_.clock.now_ms();
}

void Session::on_heartbeat() {
  // The request that blocks the queue may be the login.
  if (online_ || !connection_ || sequential_.running) return;
  if (context_.clock.now_ms() - anonymous_since_ < context_.options.limits.login_ms) return;
  ++metrics().ejections.of(Ejection::no_login);
  connection_->close(net::kNoLoginInTime, "There was no login in time.");
}

void Session::on_close() {
  go_offline();
  connection_ = nullptr;
}

void Session::go_offline() {
  if (connection_) context_.channels.leave_all(*connection_);
  if (!online_ || !connection_) return;
  const std::string& user_id = online_->account.user.id;
  connection_->ping_often(false);
  context_.watchers.remove(*connection_);
  context_.presence.remove(user_id, *connection_);
  context_.rooms.on_presence_changed(user_id);
}

std::string Session::site_url() const {
  return context_.options.public_url.empty() ? "http://" + peer_.host : context_.options.public_url;
}

}  // namespace qiguan::rpc
