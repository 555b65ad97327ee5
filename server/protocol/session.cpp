#include "server/protocol/session.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include "server/protocol/shapes.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::protocol {
namespace {

Call::Id read_id(const nlohmann::json& request) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 53;
  const Fields fields(request);
  if (fields.has("id") && request["id"].is_string()) return fields.text("id", 64);
  return fields.integer("id", -kLargest, kLargest);
}

Refusal too_fast() {
  return {Code::rate_limited, "That was too fast; wait a moment."};
}

void begin_reply(JsonWriter& out, const Call::Id& id, bool ok) {
  std::visit([&](const auto& value) { out.field("id", value); }, id);
  out.field("ok", ok);
}

std::string_view if_plain_host(std::string_view host) {
  constexpr std::string_view kAllowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]";
  return !host.empty() && host.size() <= 260 && host.find_first_not_of(kAllowed) == std::string_view::npos
             ? host
             : "localhost";
}

}  // namespace

Refusal refusal_for(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const OverShare&) {
    return too_fast();
  } catch (const Unavailable& cause) {
    spdlog::debug("A request found the server unavailable: {}", cause.what());
  } catch (const std::exception& fault) {
    spdlog::error("A request failed: {}", fault.what());
  }
  return {Code::unavailable, "The server can't do that just now; try again."};
}

Session::Session(Hall& hall, Allowances& anonymous_input, net::Connection& connection, net::Peer peer)
    : hall_(hall),
      anonymous_input_(anonymous_input),
      connection_(&connection),
      peer_{std::move(peer.address), std::string(if_plain_host(peer.host))},
      anonymous_since_(hall.clock.now_ms()) {}

Ms Session::charge(std::size_t message_bytes) {
  constexpr std::size_t kCostOfFrame = 1024;
  constexpr Ms kBurstMs = 8 * kSecondMs;
  if (!hall_.site.limits_enabled) return 0;
  const Ms now = hall_.clock.now_ms();
  const auto cost_ms =
      static_cast<Ms>((message_bytes + kCostOfFrame) * kSecondMs / hall_.site.limits.input_bytes);
  Allowance& input = visitor_ ? visitor_->input : anonymous_input_.of(peer_.address, now);
  return input.borrow(std::max<Ms>(cost_ms, 1), kBurstMs, now);
}

void Session::on_message(std::string_view text) {
  const Stopwatch since_frame;
  ++metrics().requests;
  Call::Id id;
  try {
    const auto [request, flaw] = parse_request(text, hall_.site.limits.json_depth);
    id = read_id(request);
    if (flaw) throw Refusal(*flaw);
    const Fields fields(request);
    const Route* route = find_route(fields.text("type"));
    if (!route) throw Refusal(Code::bad_request, "There is no request of that type.", "unknown_type");
    auto call = std::make_unique<Call>(Call{hall_, *this, id, route});
    call->since_frame = since_frame;
    call->task = route->read(*call, fields);
    if (open_requests_ == hall_.site.limits.open_requests)
      return refuse(id, Refusal(Code::rate_limited, "Too many requests await replies."));
    line_.push_back(std::move(call));
  } catch (const std::exception&) {
    return refuse(id, unless_too_often(refusal_for(std::current_exception())));
  }
  ++open_requests_;
  start_due_requests();
}

void Session::start_due_requests() {
  if (std::exchange(starting_, true)) return;  // a request that ends at once comes back here
  while (!line_blocked_ && !line_.empty()) {
    auto call = std::move(line_.front());
    line_.pop_front();
    line_blocked_ = call->route->order == Order::in_line;
    spawn_for(requester(), hall_.loop, serve(shared_from_this(), std::move(call)));
  }
  starting_ = false;
}

Task<> Session::serve(std::shared_ptr<Session> self, std::unique_ptr<Call> call) {
  try {
    self->admit(*call);
    if (const SiteOptions& site = self->hall_.site;
        site.limits_enabled && call->route->pace == Pace::speech) {
      const bool allowed = co_await self->hall_.speech.take(call->user().id, site.limits.speech);
      if (!allowed) throw too_fast();
    }
    if (call->route->access == Access::admin) {
      const bool admin = co_await self->hall_.directory.is_admin(call->user().id);
      if (!admin) throw Refusal(Code::forbidden, "That is for admins.", "not_admin");
    }
    begin_reply(call->reply, call->id, true);
    co_await std::move(call->task);
    self->reply(call->reply);
  } catch (const std::exception&) {
    self->refuse(call->id, refusal_for(std::current_exception()));
  }
  if (call->route->type == "battle.move") metrics().move_latency.record(call->since_frame.elapsed());
  --self->open_requests_;
  if (call->route->order == Order::aside) co_return;
  self->line_blocked_ = false;
  self->start_due_requests();
}

void Session::admit(Call& call) {
  const Route& route = *call.route;
  const Ms now = hall_.clock.now_ms();
  // A connection whose login was ended is closing, but may have requests in line.
  if (visitor_ && (!visitor_->account.tokens.contains(token_hash_) ||
                   hall_.clock.wall_ms() < visitor_->account.banned_until))
    log_out();
  if (route.access != Access::anyone && !visitor_)
    throw unless_too_often(Refusal(Code::unauthenticated, "Log in first."));
  const Limits& limits = hall_.site.limits;
  const auto is_within_rate = [&] {
    if (route.pace == Pace::speech) return true;  // it has an allowance of its own
    return route.pace == Pace::login ? logins_.take(limits.logins, now)
                                     : (visitor_ ? visitor_->requests : requests_).take(limits.requests, now);
  };
  if (hall_.site.limits_enabled && !is_within_rate()) throw too_fast();
  call.visitor = visitor_;
  if (route.access == Access::account && call.user().guest) throw rooms::account_needed();
}

// Mistakes have an allowance of their own, so that the first of them is named even in a flood of good
// requests.
Refusal Session::unless_too_often(Refusal mistake) {
  const SiteOptions& site = hall_.site;
  if (site.limits_enabled && !mistakes_.take(site.limits.requests, hall_.clock.now_ms())) return too_fast();
  return mistake;
}

Requester Session::requester() const {
  if (visitor_) return Requester::of(peer_.address, visitor_->account.user.id);
  return Requester::of(peer_.address, fmt::format("{}", fmt::ptr(this)));
}

void Session::refuse(const Call::Id& id, const Refusal& refusal) {
  ++metrics().refusals.of(refusal.code);
  JsonWriter out;
  begin_reply(out, id, false);
  write_error(out, refusal);
  reply(out);
}

void Session::reply(JsonWriter& out) {
  if (!connection_) return;
  hall_.gallery.send_now_to(*connection_);
  connection_->send(net::text_frame(out.finish()), net::Urgency::first);
}

accounts::Caller Session::caller() const {
  return {visitor_ ? std::optional(visitor_->account.user) : std::nullopt, token_hash_, peer_.address};
}

void Session::log_in(const accounts::Login& login) {
  const std::string& user_id = login.account.user.id;
  token_hash_ = login.token_hash;
  if (connection_ && visitor_ && visitor_->account.user.id == user_id) {
    std::ranges::find(visitor_->links, connection_, &lobby::Link::connection)->token_hash = token_hash_;
    return;
  }
  leave_hall();
  visitor_ = connection_ ? hall_.presence.add(login.account, {connection_, token_hash_, peer_.address})
                         : std::make_shared<lobby::Visitor>(lobby::Visitor{login.account});
  hall_.rooms.on_presence_changed(user_id);
}

void Session::log_out() {
  leave_hall();
  visitor_.reset();
  anonymous_since_ = hall_.clock.now_ms();
}

void Session::on_heartbeat() {
  // A request in line may be the login.
  if (visitor_ || !connection_ || line_blocked_) return;
  if (hall_.clock.now_ms() - anonymous_since_ < hall_.site.limits.login_ms) return;
  ++metrics().ejections.of(Ejection::no_login);
  connection_->close(net::kNoLoginInTime, "There was no login in time.");
}

void Session::on_close() {
  leave_hall();
  connection_ = nullptr;
}

void Session::leave_hall() {
  if (!visitor_ || !connection_) return;
  const std::string& user_id = visitor_->account.user.id;
  connection_->ping_often(false);
  hall_.gallery.remove(*connection_);
  hall_.presence.remove(user_id, *connection_);
  if (!hall_.presence.is_here(user_id)) hall_.seekers.drop(user_id);
  hall_.rooms.on_presence_changed(user_id);
}

std::string Session::site_url() const {
  return hall_.site.public_url.empty() ? "http://" + peer_.host : hall_.site.public_url;
}

}  // namespace qiguan::protocol
