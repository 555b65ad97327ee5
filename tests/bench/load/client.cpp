#include "tests/bench/load/client.hpp"

#include <algorithm>
#include <utility>

namespace qiguan::load {
namespace {

constexpr std::int64_t kLoginId = 0;
constexpr int kAddresses = 50;
// The browser client's pauses.
constexpr Us kFirstRetryUs = kSecond / 4;
constexpr Us kLongestRetryUs = 5 * kSecond;
constexpr Us kResendUs = kSecond;

}  // namespace

void Traffic::add(std::string_view type, std::string_view message) {
  auto found = tallies.find(type);
  if (found == tallies.end()) found = tallies.emplace(type, Tally()).first;
  ++found->second.count;
  found->second.bytes += std::ssize(message);
}

void Client::enter(Action entered, const std::string& account) {
  entered_ = std::move(entered);
  account_ = account;
  connect();
}

void Client::quit() {
  close();
  logged_in_ = false;
  token_.clear();
  target_.unanswered -= std::ssize(std::exchange(pending_, {}));
}

void Client::reconnect() {
  close();
  logged_in_ = false;
  connect();
}

void Client::connect() {
  const std::uint32_t address = 127 << 24 | 1 << 16 | target_.home << 8;
  open(address + 1 + target_.loop.random_below(kAddresses), target_.ports[node_ % target_.ports.size()],
       target_.socket_io ? "/socket.io/?EIO=4&transport=websocket" : "/ws");
}

void Client::on_open() {
  if (!target_.socket_io) log_in();
}

void Client::on_lost() {
  if (!target_.faults_expected) throw std::runtime_error("the server closed or refused a connection");
  if (std::exchange(logged_in_, false)) ++target_.dropped;
  // Any other node, as a balancer would choose.
  node_ += 1 + target_.loop.random_below(std::max<std::int64_t>(std::ssize(target_.ports) - 1, 1));
  retry_us_ = std::clamp(2 * retry_us_, kFirstRetryUs, kLongestRetryUs);
  target_.loop.at(now_us() + retry_us_ - target_.loop.random_below(retry_us_ / 2), [this] { connect(); });
}

void Client::log_in() {
  if (!token_.empty()) return transmit({kLoginId, "auth.resume", R"("token":")" + token_ + '"'});
  if (account_.empty()) return transmit({kLoginId, "auth.guest"});
  transmit({kLoginId, "auth.register", R"("password":"under load","account":")" + account_ + '"'});
}

void Client::on_login(const Message& reply) {
  if (target_.faults_expected && reply.text("code") == "unavailable") {
    ++target_.resent;
    close();
    return on_lost();
  }
  reply.require(reply.is_true("ok"), "a login was refused");
  logged_in_ = true;
  retry_us_ = 0;
  if (token_.empty()) {
    token_ = reply.text("token");
    return std::exchange(entered_, {})();
  }
  ++target_.resumed;
  target_.last_resumed_at = now_us();
  for (const Request& request : pending_) transmit(request);
  if (on_resumed) on_resumed(reply);
}

void Client::ask(std::string_view type, std::string fields, Handler on_reply) {
  ++target_.unanswered;
  pending_.push_back({++last_id_, type, std::move(fields), std::move(on_reply)});
  if (logged_in_) transmit(pending_.back());
}

// The first ping comes early, at a random time, as a real crowd has not all arrived at once.
void Client::ping_when_quiet(Us quiet_us) {
  if (quiet_us == 0) return;
  target_.loop.at(now_us() + target_.loop.random_below(quiet_us), [this, quiet_us] {
    if (logged_in_) ask("ping", {});
    check_quiet(now_us() + quiet_us, quiet_us);
  });
}

void Client::check_quiet(Us at, Us quiet_us) {
  target_.loop.at(at, [this, quiet_us] {
    if (now_us() < heard_at_ + quiet_us) return check_quiet(heard_at_ + quiet_us, quiet_us);
    if (logged_in_) ask("ping", {});
    check_quiet(now_us() + quiet_us, quiet_us);
  });
}

void Client::transmit(const Request& request) {
  static std::string text;
  const std::string id = std::to_string(request.id);
  if (target_.socket_io) {
    text.assign("42").append(id).append("[\"").append(request.type).append("\",{");
  } else {
    text.assign(R"({"id":)").append(id).append(R"(,"type":")").append(request.type);
    text.append(request.fields.empty() ? "\"" : "\",");
  }
  send_text(text.append(request.fields).append(target_.socket_io ? "}]" : "}"));
  if (target_.like_browser) target_.sent.add(request.type, text);
}

void Client::on_text(std::string_view text) {
  if (target_.socket_io) return on_socket_io_packet(text);
  heard_at_ = now_us();
  const Message message(text);
  if (text.starts_with(R"({"id":)")) return on_reply(message.number("id"), message);
  if (target_.like_browser) target_.heard.add(message.text("type"), text);
  if (logged_in_ && on_event) on_event(message);
}

void Client::on_socket_io_packet(std::string_view packet) {
  if (packet.starts_with("42")) return on_event(Message(packet));
  if (packet.starts_with("43")) return on_reply(Message::leading_number(packet.substr(2)), Message(packet));
  if (packet.starts_with('0')) return send_text("40");  // opened: enter the namespace
  if (packet.starts_with("40")) return log_in();
  Message(packet).require(packet == "2", "a packet is neither message nor ping");
  send_text("3");
}

void Client::on_reply(std::int64_t id, const Message& reply) {
  if (id == kLoginId) return on_login(reply);
  const auto request = std::ranges::find(pending_, id, &Request::id);
  reply.require(request != pending_.end(), "a reply to no request");
  if (!reply.is_true("ok")) {
    reply.require(target_.faults_expected && reply.text("code") == "unavailable",
                  std::string(request->type) + " {" + request->fields + "} was refused");
    return resend_soon(id);
  }
  const Handler handler = std::move(request->on_reply);
  pending_.erase(request);
  --target_.unanswered;
  if (handler) handler(reply);
}

void Client::resend_soon(std::int64_t id) {
  ++target_.resent;
  const auto refused = std::ranges::find(pending_, id, &Request::id);
  target_.loop.at(now_us() + kResendUs, [this, request = *refused] {
    --target_.unanswered;
    ask(request.type, request.fields, request.on_reply);
  });
  pending_.erase(refused);
}

}  // namespace qiguan::load
