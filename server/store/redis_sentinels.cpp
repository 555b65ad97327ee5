#include "server/store/redis_sentinels.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/text/strings.hpp"
#include "server/base/delay.hpp"

namespace qiguan::store {
namespace {

constexpr Ms kAskSentinelsEveryMs = kSecondMs;
// How long a slow Sentinel is waited for, once another has answered.
constexpr Ms kSlowSentinelMs = 250;

std::int64_t number_among(const RedisReply& fields, std::string_view name) {
  for (std::size_t i = 0; i + 1 < fields.items.size(); i += 2) {
    if (fields.items[i].text == name)
      return static_cast<std::int64_t>(text::whole_number(fields.items[i + 1].text).value_or(0));
  }
  return 0;
}

std::optional<Endpoint> endpoint_in(const RedisReply& reply) {
  if (reply.items.size() != 2 || reply.items[0].text.empty()) return std::nullopt;
  const std::size_t port = text::whole_number(reply.items[1].text).value_or(0);
  if (port == 0 || port > 65535) return std::nullopt;
  return Endpoint{reply.items[0].text, static_cast<std::uint16_t>(port)};
}

std::string why_no_primary(const RedisReply& reply, const std::string& name) {
  if (reply.kind != RedisReply::Kind::error) return "it watches no primary named " + name;
  if (reply.text.starts_with("ERR unknown command")) return "it is no Sentinel";
  if (reply.text.starts_with("NOAUTH")) return "it demands a password; add the option sentinel-password";
  return reply.text;
}

}  // namespace

RedisSentinels::Sentinel::Sentinel(Loop& loop, Clock& clock, const Address& login, const Endpoint& endpoint)
    : questions(loop, clock, login), news(loop, clock, login) {
  report.sentinel = endpoint;
}

RedisSentinels::RedisSentinels(Loop& loop, Clock& clock, const Address& address)
    : clock_(clock),
      primary_name_(address.sentinels.primary_name),
      next_round_(clock, [this] { ask_all(); }) {
  Address login = address;
  login.user = address.sentinels.user;
  login.password = address.sentinels.password;
  for (const Endpoint& endpoint : address.sentinels.endpoints) {
    Sentinel& sentinel = sentinels_.emplace_back(loop, clock, login, endpoint);
    // The message lacks the epoch, so it only prompts the question.
    sentinel.news.on_message = [this, &sentinel](const std::string&) {
      sentinel.must_ask_again = sentinel.is_asked;
      ask(sentinel);
    };
  }
}

Task<Endpoint> RedisSentinels::find_primary() {
  co_await ask_and_wait(false);
  if (primary_) co_return *primary_;
  std::string causes;
  for (const Sentinel& sentinel : sentinels_)
    causes += fmt::format(" At {}: {}.", sentinel.report.sentinel.host_and_port(), sentinel.report.failure);
  throw Unavailable("No Redis Sentinel names the primary." + causes);
}

Task<std::vector<RedisSentinels::Report>> RedisSentinels::survey() {
  co_await ask_and_wait(true);
  std::vector<Report> reports;
  reports.reserve(sentinels_.size());
  for (const Sentinel& sentinel : sentinels_) reports.push_back(sentinel.report);
  co_return reports;
}

bool RedisSentinels::vouch_for_primary() const {
  return primary_ && std::ranges::any_of(sentinels_, [this](const Sentinel& sentinel) {
           return sentinel.report.primary == primary_ && sentinel.report.no_quorum.empty();
         });
}

std::int64_t RedisSentinels::known_replicas() const {
  std::int64_t most = 0;
  for (const Sentinel& sentinel : sentinels_) most = std::max(most, sentinel.report.replicas);
  return most;
}

bool RedisSentinels::may_be_outdated() const {
  return stood_still_ || clock_.now_ms() - asked_at_ > 2 * kAskSentinelsEveryMs;
}

Task<> RedisSentinels::ask_and_wait(bool for_each) {
  constexpr Ms kLookEveryMs = 5;
  for (Sentinel& sentinel : sentinels_) {
    sentinel.is_awaited = true;
    sentinel.must_ask_again = sentinel.is_asked;
  }
  ask_all();
  stood_still_ = false;
  const Ms began = clock_.now_ms();
  while (std::ranges::any_of(sentinels_, &Sentinel::is_awaited)) {
    if (!for_each && primary_ && clock_.now_ms() - began >= kSlowSentinelMs) break;
    co_await delay(clock_, kLookEveryMs);
  }
}

void RedisSentinels::ask_all() {
  stood_still_ = may_be_outdated();
  asked_at_ = clock_.now_ms();
  next_round_.set_in(kAskSentinelsEveryMs);
  for (Sentinel& sentinel : sentinels_) {
    if (!sentinel.news.is_open()) {
      sentinel.news.open(sentinel.report.sentinel);
      // The one that leads a failover says the first, and the second only when it is all done.
      sentinel.news.send({"SUBSCRIBE", "+promoted-slave"});
      sentinel.news.send({"SUBSCRIBE", "+switch-master"});
    }
    sentinel.news.send({"PING"});
    ask(sentinel);
  }
}

// The epoch is read before the address, so it never makes an old address look new.
void RedisSentinels::ask(Sentinel& sentinel) {
  if (std::exchange(sentinel.is_asked, true)) return;
  RedisConnection& connection = sentinel.questions;
  if (!connection.is_open()) connection.open(sentinel.report.sentinel);
  Report& next = sentinel.next_report = {sentinel.report.sentinel};
  connection.send({"SENTINEL", "MASTER", primary_name_}, [&next](const RedisReply& reply) {
    next.epoch = number_among(reply, "config-epoch");
    next.replicas = number_among(reply, "num-slaves");
  });
  connection.send({"SENTINEL", "CKQUORUM", primary_name_}, [&next](const RedisReply& reply) {
    if (reply.kind == RedisReply::Kind::error) next.no_quorum = reply.text;
  });
  connection.send({"SENTINEL", "GET-MASTER-ADDR-BY-NAME", primary_name_},
                  [this, &sentinel](const RedisReply& reply) { on_answer(sentinel, reply); });
}

void RedisSentinels::on_answer(Sentinel& sentinel, const RedisReply& address) {
  Report& report = sentinel.report = sentinel.next_report;
  report.primary = endpoint_in(address);
  if (!report.primary) report.failure = why_no_primary(address, primary_name_);
  sentinel.is_asked = false;
  if (!sentinel.must_ask_again) sentinel.is_awaited = false;
  choose_primary();
  if (std::exchange(sentinel.must_ask_again, false)) ask(sentinel);
}

void RedisSentinels::choose_primary() {
  const auto weight = [this](const Report& report) {
    return std::pair(report.epoch, report.primary == primary_);
  };
  const Report* best = nullptr;
  std::size_t answers = 0;
  for (const Sentinel& sentinel : sentinels_) {
    if (!sentinel.report.primary) continue;
    ++answers;
    if (!best || weight(sentinel.report) > weight(*best)) best = &sentinel.report;
  }
  // Only a majority can take the epoch back, as when all Sentinels were set up anew.
  if (!best || (best->epoch < epoch_ && 2 * answers <= sentinels_.size())) return;
  epoch_ = best->epoch;
  const std::optional<Endpoint> former = std::exchange(primary_, best->primary);
  if (former && former != primary_ && on_switch) on_switch(*primary_);
}

}  // namespace qiguan::store
