#include "server/store/redis_store.hpp"

#include <deque>
#include <utility>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/base/metrics.hpp"
#include "server/base/random.hpp"
#include "server/store/redis_link.hpp"

namespace qiguan::store {
namespace {

using Words = std::vector<std::string>;
using std::to_string;

constexpr const char* kSeatsKey = "qiguan:seats";
constexpr const char* kBacklogKey = "qiguan:backlog";

std::string list_key(const std::string& name) {
  return "qiguan:list:" + name;
}

std::string cache_key(const std::string& name) {
  return "qiguan:cache:" + name;
}

std::string journal_key(const std::string& name) {
  return "qiguan:journal:" + name;
}

Words texts_of(const RedisReply& reply, std::size_t first = 0, std::size_t step = 1) {
  Words texts;
  for (std::size_t i = first; i < reply.items.size(); i += step) texts.push_back(reply.items[i].text);
  return texts;
}

std::vector<std::int64_t> numbers_of(const RedisReply& reply) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(reply.items.size());
  for (const RedisReply& item : reply.items) numbers.push_back(item.number);
  return numbers;
}

std::vector<StoredRoom> stored_rooms_of(const RedisReply& reply) {
  std::vector<StoredRoom> rooms;
  for (const RedisReply& room : reply.items) {
    const auto& part = room.items;
    rooms.push_back({part[0].text, part[1].number, part[2].text, part[3].number, part[4].number != 0,
                     part[5].text, texts_of(room, 6)});
  }
  return rooms;
}

ClusterStatus status_of(const RedisReply& reply) {
  const auto count = [&](std::size_t index) { return static_cast<std::size_t>(reply.items[index].number); };
  ClusterStatus status{count(0) != 0, false,   reply.items[1].text, reply.items[2].number, {}, count(3),
                       count(4),      count(5)};
  for (std::size_t i = 6; i < reply.items.size(); ++i) {
    const auto& part = reply.items[i].items;
    status.members.push_back({part[0].text, part[1].number, part[2].number, part[3].number,
                              part[4].number != 0, part[5].number != 0, part[6].text});
  }
  return status;
}

class RedisStore final : public LiveStore {
 public:
  RedisStore(Loop& loop, Clock& clock, const Address& address, ReplicaWait wait)
      : link_(loop, clock, address, wait), client_(link_.client()), subscriptions_(link_.subscriptions()) {}

  bool is_shared() const override { return true; }

  Task<ClusterStatus> renew(Heartbeat beat) override {
    const bool reconnects = co_await link_.keep_up(beat.is_server);
    const RedisReply reply =
        co_await run("renew.lua", beat.node, beat.generation, to_string(beat.beats), beat.joins ? "1" : "0",
                     to_string(beat.alive_at), to_string(beat.now), to_string(beat.lease_ms),
                     client_.run_id(), random_word(12), subscriptions_.full_name(node_channel("")),
                     to_string(beat.longest_gap_ms()), beat.capabilities, beat.is_server ? "1" : "0");
    ClusterStatus status = status_of(reply);
    status.reconnected = reconnects;
    co_return status;
  }

  Task<> expel(std::string node, std::int64_t beats) override {
    co_await run("expel.lua", node, to_string(beats));
  }

  void publish(const std::string& channel, const std::string& message) override {
    client_.send({"PUBLISH", subscriptions_.full_name(channel), message});
  }

  Subscriptions& subscriptions() override { return subscriptions_; }

  void write(const RoomWrite& write, std::function<void(WriteResult)> done) override {
    link_.leave_if_outdated();
    writes_.push_back({Stopwatch(), std::move(done)});
    send(write, [this](const RedisReply& reply) { on_written(reply); });
    client_.wait_for_replicas();
  }

  Task<std::vector<StoredRoom>> adopt(std::string node, Orphans kind, std::size_t limit,
                                      std::int64_t least_epoch) override {
    co_return stored_rooms_of(co_await run("adopt.lua", node, kind == Orphans::sound ? "sound" : "doubtful",
                                           to_string(limit), to_string(least_epoch)));
  }

  Task<Words> rooms_of(std::string node) override {
    co_return texts_of(co_await call("SMEMBERS", "qiguan:owned:" + node));
  }

  Task<> release(std::string node, Words room_ids) override {
    room_ids.insert(room_ids.begin(), node);
    co_await client_.run("release.lua", std::move(room_ids));
  }

  Task<std::vector<StoredRoom>> peek(Words room_ids) override {
    co_return stored_rooms_of(co_await client_.run("peek.lua", std::move(room_ids)));
  }

  Task<std::vector<std::int64_t>> seqs_of(Words room_ids) override {
    co_return numbers_of(co_await client_.run("seqs.lua", std::move(room_ids)));
  }

  Task<std::optional<std::string>> seat_of(std::string user_id) override {
    return text_if_any(call("HGET", kSeatsKey, user_id));
  }

  Task<Words> listed(std::string list, std::string after, std::size_t limit) override {
    return sorted_after(list_key(list), after, limit);
  }

  Task<> roster_put(std::string roster, RosterEntry entry) override {
    co_await run("roster_put.lua", roster, entry.key, entry.node, entry.value);
  }

  Task<> roster_drop(std::string roster, std::string key, std::string node) override {
    co_await run("roster_drop.lua", roster, key, node);
  }

  Task<> roster_drop_all(std::string node) override { co_await run("roster_drop_all.lua", node); }

  Task<std::vector<RosterEntry>> roster_find(std::string roster, Words keys) override {
    keys.insert(keys.begin(), roster);
    const RedisReply reply = co_await client_.run("roster_find.lua", std::move(keys));
    std::vector<RosterEntry> entries;
    entries.reserve(reply.items.size());
    for (const RedisReply& entry : reply.items)
      entries.push_back({entry.items[0].text, entry.items[1].text, entry.items[2].text});
    co_return entries;
  }

  Task<Words> roster_keys(std::string roster, std::string after, std::size_t limit) override {
    return sorted_after("qiguan:roster:" + roster, after, limit);
  }

  Task<std::vector<std::int64_t>> roster_sizes(Words rosters) override {
    co_return numbers_of(co_await client_.run("roster_sizes.lua", std::move(rosters)));
  }

  Task<std::optional<std::string>> backlog_find(std::string battle_id) override {
    return text_if_any(call("HGET", kBacklogKey, battle_id));
  }

  Task<Words> backlog_sample(std::size_t limit) override {
    std::string cursor = "0";
    for (;;) {
      const RedisReply page = co_await call("HSCAN", kBacklogKey, cursor, "COUNT", to_string(limit));
      cursor = page.items[0].text;
      if (cursor == "0" || !page.items[1].items.empty()) co_return texts_of(page.items[1], 1, 2);
    }
  }

  Task<> backlog_erase(Words battle_ids) override {
    if (battle_ids.empty()) co_return;
    battle_ids.insert(battle_ids.begin(), {"HDEL", kBacklogKey});
    co_await client_.call(std::move(battle_ids));
  }

  Task<> cache_put(std::string key, std::string value, Ms lifetime_ms) override {
    co_await call("SET", cache_key(key), value, "PX", to_string(lifetime_ms));
  }

  Task<std::optional<std::string>> cache_find(std::string key) override {
    return text_if_any(call("GET", cache_key(key)));
  }

  Task<> cache_erase(std::string key) override { co_await call("DEL", cache_key(key)); }

  Task<std::int64_t> cache_add(std::string key, std::int64_t amount, Ms lifetime_ms) override {
    const RedisReply count =
        co_await run("count.lua", cache_key(key), to_string(amount), to_string(lifetime_ms));
    co_return count.number;
  }

  Task<> journal_add(std::string key, std::string line, std::size_t keep, Ms lifetime_ms) override {
    co_await run("journal.lua", journal_key(key), line, to_string(keep), to_string(lifetime_ms));
  }

  Task<Words> journal(std::string key) override {
    co_return texts_of(co_await call("LRANGE", journal_key(key), "0", "-1"));
  }

 private:
  struct PendingWrite {
    Stopwatch watch;
    std::function<void(WriteResult)> done;
  };

  static Task<std::optional<std::string>> text_if_any(Task<RedisReply> command) {
    RedisReply reply = co_await std::move(command);
    if (reply.kind == RedisReply::Kind::nil) co_return std::nullopt;
    co_return std::move(reply.text);
  }

  template <class... Parts>
  Task<RedisReply> call(const Parts&... parts) {
    return client_.call(redis_command(parts...));
  }

  template <class... Parts>
  Task<RedisReply> run(std::string_view script, const Parts&... arguments) {
    return client_.run(script, redis_command(arguments...));
  }

  Task<Words> sorted_after(std::string key, std::string after, std::size_t limit) {
    co_return texts_of(co_await call("ZRANGEBYLEX", key, '(' + after, "+", "LIMIT", "0", to_string(limit)));
  }

  void send(const RoomWrite& write, RedisConnection::Done on_reply) {
    const std::string epoch = to_string(write.epoch);
    const std::string seq = to_string(write.seq);
    channel_.assign(room_channels_).append(write.room_id);
    if (const auto* entry = std::get_if<LogEntry>(&write.change)) {
      room_key_.assign("qiguan:room:").append(write.room_id);
      return client_.send({"EVALSHA", client_.digest_of("log_move.lua"), "1", room_key_, epoch, seq,
                           write.node, entry->text, channel_, write.news},
                          std::move(on_reply));
    }
    static const Checkpoint erased;
    const auto* given = std::get_if<Checkpoint>(&write.change);
    const Checkpoint& room = given ? *given : erased;
    std::string listings;
    for (const Listing& listing : room.listings)
      listings += list_key(listing.list) + ' ' + listing.entry + ' ';
    client_.send({"EVALSHA", client_.digest_of("checkpoint.lua"), "0", write.node, write.room_id, epoch, seq,
                  room.state, fmt::to_string(fmt::join(room.seated, " ")),
                  fmt::to_string(fmt::join(room.newcomers, " ")), listings, room.ended_battle_id,
                  room.exclusive ? "1" : "0", channel_, write.news, cache_key(last_battle_key("")),
                  to_string(kLastBattleMs)},
                 std::move(on_reply));
  }

  // Replies and failures come in the order of the writes.
  void on_written(const RedisReply& reply) {
    const PendingWrite oldest = std::move(writes_.front());
    writes_.pop_front();
    metrics().live_store_latency.record(oldest.watch.elapsed());
    oldest.done(link_.leave_if_outdated() ? WriteResult::unknown : result_of(reply));
  }

  WriteResult result_of(const RedisReply& reply) {
    if (reply.kind == RedisReply::Kind::error) {
      if (client_.lacks_script(reply)) return WriteResult::behind;
      if (!reply.text.empty() && std::exchange(write_error_, reply.text) != reply.text)
        spdlog::warn("A write to Redis failed: {}", reply.text);
      return WriteResult::unknown;
    }
    write_error_.clear();
    if (reply.text == "stored") return WriteResult::stored;
    if (reply.text == "seat_taken") return WriteResult::seat_taken;
    if (reply.text == "fenced") return WriteResult::fenced;
    return reply.text == "behind" ? WriteResult::behind : WriteResult::unknown;
  }

  RedisLink link_;
  RedisClient& client_;
  RedisSubscriptions& subscriptions_;
  std::string room_channels_ = subscriptions_.full_name(room_channel(""));
  std::deque<PendingWrite> writes_;
  std::string channel_;  // this and the next are reused, so that a move allocates neither
  std::string room_key_;
  std::string write_error_;  // the last that was logged, until a write succeeds
};

}  // namespace

std::unique_ptr<LiveStore> make_redis_store(Loop& loop, Clock& clock, const Address& address,
                                            ReplicaWait wait) {
  return std::make_unique<RedisStore>(loop, clock, address, wait);
}

}  // namespace qiguan::store
