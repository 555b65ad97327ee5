#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "server/base/refusal.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::testing {

// A real live store behind a link that a test can cut or stall.
class FaultyStore : public store::LiveStore {
 public:
  FaultyStore(Loop& loop, store::LiveStore& real) : loop_(loop), real_(real) {}

  bool shared = false;  // else a node takes all others for dead, and waits for nobody
  bool down = false;
  bool loses_replies = false;  // writes are stored, but fail
  bool holds_replies = false;  // to writes and to seat_of
  std::vector<std::function<void()>> held;

  void release_replies() {
    holds_replies = false;
    for (const auto& reply : std::exchange(held, {})) reply();
  }

  void write(const store::RoomWrite& write, std::function<void(store::WriteResult)> done) override {
    if (down) return post(loop_, [done] { done(store::WriteResult::unknown); });
    real_.write(write, [this, done](store::WriteResult result) {
      if (holds_replies) return held.push_back([done, result] { done(result); });
      done(loses_replies ? store::WriteResult::unknown : result);
    });
  }

  using Texts = std::vector<std::string>;
  using Found = Task<std::optional<std::string>>;
  using Rooms = Task<std::vector<store::StoredRoom>>;
  using Numbers = Task<std::vector<std::int64_t>>;
  bool is_shared() const override { return shared; }
  Task<store::ClusterStatus> renew(store::Heartbeat beat) override { return real().renew(beat); }
  Task<> expel(std::string node, std::int64_t beats) override { return real().expel(node, beats); }
  void publish(const std::string& channel, const std::string& message) override {
    if (!down) real_.publish(channel, message);
  }
  store::Subscriptions& subscriptions() override { return real_.subscriptions(); }
  Rooms adopt(std::string node, store::Orphans kind, std::size_t limit, std::int64_t epoch) override {
    return real().adopt(node, kind, limit, epoch);
  }
  Task<Texts> rooms_of(std::string node) override { return real().rooms_of(node); }
  Task<> release(std::string node, Texts room_ids) override { return real().release(node, room_ids); }
  Rooms peek(Texts room_ids) override { return real().peek(room_ids); }
  Numbers seqs_of(Texts room_ids) override { return real().seqs_of(room_ids); }
  Task<> roster_put(std::string roster, store::RosterEntry entry) override {
    return real().roster_put(roster, entry);
  }
  Task<> roster_drop(std::string roster, std::string key, std::string node) override {
    return real().roster_drop(roster, key, node);
  }
  Task<> roster_drop_all(std::string node) override { return real().roster_drop_all(node); }
  Task<std::vector<store::RosterEntry>> roster_find(std::string roster, Texts keys) override {
    return real().roster_find(roster, keys);
  }
  Task<Texts> roster_keys(std::string roster, std::string after, std::size_t limit) override {
    return real().roster_keys(roster, after, limit);
  }
  Numbers roster_sizes(Texts rosters) override { return real().roster_sizes(rosters); }
  Found seat_of(std::string user_id) override {
    const std::optional<std::string> room_id = co_await real().seat_of(user_id);
    if (holds_replies)
      co_await suspend<>(
          [&](const Resume<>& resume) { held.emplace_back([resume] { resume(nullptr, {}); }); });
    co_return room_id;
  }
  Task<Texts> listed(std::string list, std::string after, std::size_t limit) override {
    return real().listed(list, after, limit);
  }
  Found backlog_find(std::string battle_id) override { return real().backlog_find(battle_id); }
  Task<Texts> backlog_sample(std::size_t limit) override { return real().backlog_sample(limit); }
  Task<> backlog_erase(Texts battle_ids) override { return real().backlog_erase(battle_ids); }
  Task<> cache_put(std::string key, std::string value, Ms lifetime_ms) override {
    return real().cache_put(key, value, lifetime_ms);
  }
  Found cache_find(std::string key) override { return real().cache_find(key); }

  Task<> cache_erase(std::string key) override { return real().cache_erase(key); }
  Task<std::int64_t> cache_add(std::string key, std::int64_t amount, Ms lifetime_ms) override {
    return real().cache_add(key, amount, lifetime_ms);
  }
  Task<> journal_add(std::string key, std::string line, std::size_t keep, Ms lifetime_ms) override {
    return real().journal_add(key, line, keep, lifetime_ms);
  }
  Task<Texts> journal(std::string key) override { return real().journal(key); }

 private:
  store::LiveStore& real() const {
    if (down) throw Unavailable("the link is cut");
    return real_;
  }

  Loop& loop_;
  store::LiveStore& real_;
};

}  // namespace qiguan::testing
