#include "server/protocol/session.hpp"

#include <utility>

#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include "server/protocol/shapes.hpp"

namespace qiguan::protocol {
namespace {

constexpr std::array<Rate, 3> rates_by_pace{{
    {.burst = 500, .every_ms = 10},
    {.burst = 20, .every_ms = second_ms},
    {.burst = 10, .every_ms = second_ms},
}};

Call::Id read_id(const nlohmann::json& request) {
  constexpr std::int64_t largest = std::int64_t{1} << 53;
  const Fields fields(request);
  if (fields.has("id") && request["id"].is_string()) return fields.text("id", 64);
  return fields.integer("id", -largest, largest);
}

void begin_reply(JsonWriter& out, const Call::Id& id, bool ok) {
  std::visit([&](const auto& value) { out.field("id", value); }, id);
  out.field("ok", ok);
}

std::string_view if_plain_host(std::string_view host) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]";
  return !host.empty() && host.size() <= 260 && host.find_first_not_of(allowed) == std::string_view::npos
             ? host
             : "localhost";
}

}  // namespace

const User& Call::user() const {
  return *session.user();
}

Refusal refusal_for(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const Unavailable& cause) {
    spdlog::debug("A request found the server unavailable: {}", cause.what());
  } catch (const std::exception& fault) {
    spdlog::error("A request failed: {}", fault.what());
  }
  return {Code::unavailable, "The server can't do that just now; try again."};
}

Session::Session(Hall& hall, net::Connection& connection, std::string_view host)
    : hall_(hall), connection_(&connection), host_(if_plain_host(host)) {}

void Session::on_message(std::string_view text) {
  Call::Id id;
  try {
    const nlohmann::json request = parse_object(text);
    id = read_id(request);
    const Fields fields(request);
    const Route* route = find_route(fields.text("type"));
    if (!route) throw Refusal(Code::bad_request, "There is no request of that type.", "unknown_type");
    auto call = std::make_unique<Call>(Call{hall_, *this, id, route});
    call->task = route->read(*call, fields);
    if (open_requests_ == max_open_requests)
      throw Refusal(Code::rate_limited, "Too many requests await replies.");
    line_.push_back(std::move(call));
  } catch (const std::exception&) {
    return refuse(id, refusal_for(std::current_exception()));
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
    spawn(hall_.loop, serve(shared_from_this(), std::move(call)));
  }
  starting_ = false;
}

Task<> Session::serve(std::shared_ptr<Session> self, std::unique_ptr<Call> call) {
  try {
    self->admit(*call->route);
    begin_reply(call->reply, call->id, true);
    co_await std::move(call->task);
    if (self->connection_)
      self->connection_->send(net::text_frame(call->reply.finish()), net::Urgency::first);
  } catch (const std::exception&) {
    self->refuse(call->id, refusal_for(std::current_exception()));
  }
  --self->open_requests_;
  if (call->route->order == Order::aside) co_return;
  self->line_blocked_ = false;
  self->start_due_requests();
}

void Session::admit(const Route& route) {
  if (route.access == Access::user && !user_) throw Refusal(Code::unauthenticated, "Log in first.");
  const auto pace = static_cast<std::size_t>(route.pace);
  if (hall_.limits_enabled && !allowances_[pace].take(rates_by_pace[pace], hall_.clock.now_ms())) {
    throw Refusal(Code::rate_limited, "That was too fast; wait a moment.");
  }
}

void Session::refuse(const Call::Id& id, const Refusal& refusal) {
  if (!connection_) return;
  JsonWriter out;
  begin_reply(out, id, false);
  write_error(out, refusal);
  connection_->send(net::text_frame(out.finish()), net::Urgency::first);
}

void Session::log_in(const User& user) {
  if (user_ && user_->id == user.id) return;
  leave_hall();
  user_ = connection_ ? hall_.presence.add(user, *connection_) : std::make_shared<User>(user);
  hall_.rooms.on_presence_changed(user.id);
}

void Session::on_close() {
  leave_hall();
  connection_ = nullptr;
}

void Session::leave_hall() {
  if (!user_ || !connection_) return;
  connection_->ping_often(false);
  hall_.gallery.remove(*connection_);
  hall_.presence.remove(user_->id, *connection_);
  hall_.rooms.on_presence_changed(user_->id);
}

std::string Session::site_url() const {
  return hall_.public_url.empty() ? "http://" + host_ : hall_.public_url;
}

}  // namespace qiguan::protocol
