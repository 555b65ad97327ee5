#include "server/store/redis_store.hpp"

#include <map>
#include <set>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/base/refusal.hpp"
#include "server/store/embedded.hpp"
#include "server/store/redis_connection.hpp"

namespace qiguan::store {
namespace {

using Words = std::vector<std::string>;

constexpr const char* kMarksKey = "qiguan:alive";
constexpr const char* kRoomsKey = "qiguan:rooms";
constexpr const char* kSeatsKey = "qiguan:seats";
constexpr const char* kBacklogKey = "qiguan:backlog";

std::string room_key(const std::string& id) {
  return "qiguan:room:" + id;
}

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

class RedisStore final : public LiveStore {
 public:
  RedisStore(Loop& loop, Clock& clock, const Address& address)
      : loop_(loop), address_(address), connection_(loop, clock, address) {}

  void write(const RoomWrite& write, std::function<void(WriteResult)> done) override {
    if (!is_ready()) return post(loop_, [done = std::move(done)] { done(WriteResult::unknown); });
    auto on_reply = [this, done = std::move(done)](const RedisReply& reply) { done(result_of(reply)); };
    const std::string key = room_key(write.room_id);
    const std::string epoch = std::to_string(write.epoch);
    const std::string seq = std::to_string(write.seq);
    if (const auto* entry = std::get_if<LogEntry>(&write.change)) {
      return connection_.send({"EVALSHA", scripts_["log_move.lua"], "1", key, epoch, seq, entry->text},
                              std::move(on_reply));
    }
    static const Checkpoint erased;
    const auto* given = std::get_if<Checkpoint>(&write.change);
    const Checkpoint& room = given ? *given : erased;
    std::string listings;
    for (const Listing& listing : room.listings)
      listings += list_key(listing.list) + ' ' + listing.entry + ' ';
    connection_.send(
        {"EVALSHA", scripts_["checkpoint.lua"], "4", key, kRoomsKey, kSeatsKey, kBacklogKey, write.room_id,
         epoch, seq, std::to_string(room.node), room.state, fmt::to_string(fmt::join(room.seated, " ")),
         fmt::to_string(fmt::join(room.newcomers, " ")), listings, room.ended_battle_id, run_id_},
        std::move(on_reply));
  }

  Task<Pulse> mark_alive(std::int64_t node, Ms now_ms) override {
    const bool was_connected = is_ready();
    if (!was_connected) co_await connect();
    const RedisReply reply = co_await call("EVAL", source_of("mark_alive.lua"), "1", kMarksKey,
                                           std::to_string(node), std::to_string(now_ms));
    if (reply.text == "superseded") co_return Pulse::superseded;
    co_return reply.text == "first" || !was_connected ? Pulse::first : Pulse::steady;
  }

  Task<> forget_other_nodes(std::int64_t node) override {
    const RedisReply nodes = co_await call("HKEYS", kMarksKey);
    for (const RedisReply& other : nodes.items) {
      if (other.text != std::to_string(node)) co_await call("HDEL", kMarksKey, other.text);
    }
  }

  Task<std::vector<StoredRoom>> adopt_rooms(std::int64_t least_epoch) override {
    constexpr std::size_t kRoomsAScript = 200;  // Redis does nothing else while a script runs
    const Words ids = co_await room_ids();
    std::vector<StoredRoom> rooms;
    for (std::size_t first = 0; first < ids.size(); first += kRoomsAScript) {
      const std::size_t count = std::min(kRoomsAScript, ids.size() - first);
      Words command{"EVAL", std::string(source_of("adopt.lua")), std::to_string(count + 1), kMarksKey};
      for (std::size_t i = 0; i < count; ++i) command.push_back(room_key(ids[first + i]));
      command.push_back(std::to_string(least_epoch));
      const RedisReply reply = co_await call_when_ready(std::move(command));
      for (const RedisReply& room : reply.items) {
        rooms.push_back({room.items[0].number, room.items[1].number, room.items[2].text, texts_of(room, 4),
                         room.items[3].text != run_id_});
      }
    }
    co_return rooms;
  }

  Task<Words> room_ids() override {
    std::set<std::string> ids;  // a scan may repeat itself
    std::string cursor = "0";
    do {
      const RedisReply page = co_await call("SSCAN", kRoomsKey, cursor, "COUNT", "1000");
      cursor = page.items[0].text;
      for (const RedisReply& id : page.items[1].items) ids.insert(id.text);
    } while (cursor != "0");
    co_return Words(ids.begin(), ids.end());
  }

  Task<std::optional<std::string>> seat_of(std::string user_id) override {
    return text_if_any(call("HGET", kSeatsKey, user_id));
  }

  Task<Words> listed(std::string list, std::string after, std::size_t limit) override {
    co_return texts_of(
        co_await call("ZRANGEBYLEX", list_key(list), '(' + after, "+", "LIMIT", "0", std::to_string(limit)));
  }

  Task<std::optional<std::string>> backlog_find(std::string battle_id) override {
    return text_if_any(call("HGET", kBacklogKey, battle_id));
  }

  Task<Words> backlog_sample(std::size_t limit) override {
    std::string cursor = "0";
    for (;;) {
      const RedisReply page = co_await call("HSCAN", kBacklogKey, cursor, "COUNT", std::to_string(limit));
      cursor = page.items[0].text;
      if (cursor == "0" || !page.items[1].items.empty()) co_return texts_of(page.items[1], 1, 2);
    }
  }

  Task<> backlog_erase(Words battle_ids) override {
    if (battle_ids.empty()) co_return;
    battle_ids.insert(battle_ids.begin(), {"HDEL", kBacklogKey});
    co_await call_when_ready(std::move(battle_ids));
  }

  Task<> cache_put(std::string key, std::string value, Ms lifetime_ms) override {
    co_await call("SET", cache_key(key), value, "PX", std::to_string(lifetime_ms));
  }

  Task<std::optional<std::string>> cache_find(std::string key) override {
    return text_if_any(call("GET", cache_key(key)));
  }

  Task<> cache_erase(std::string key) override { co_await call("DEL", cache_key(key)); }

  Task<std::int64_t> cache_add(std::string key, std::int64_t amount, Ms lifetime_ms) override {
    const RedisReply count = co_await call("EVAL", source_of("count.lua"), "1", cache_key(key),
                                           std::to_string(amount), std::to_string(lifetime_ms));
    co_return count.number;
  }

  Task<> journal_add(std::string key, std::string line, std::size_t keep, Ms lifetime_ms) override {
    co_await call("EVAL", source_of("journal.lua"), "1", journal_key(key), line, std::to_string(keep),
                  std::to_string(lifetime_ms));
  }

  Task<Words> journal(std::string key) override {
    co_return texts_of(co_await call("LRANGE", journal_key(key), "0", "-1"));
  }

 private:
  bool is_ready() const { return greeted_ && connection_.is_open(); }

  Unavailable failure(const std::string& cause) const {
    return Unavailable("Redis at " + address_.host_and_port() + ": " + cause);
  }

  static std::string_view source_of(std::string_view script) {
    for (const EmbeddedFile& file : embedded::redis_scripts()) {
      if (file.path == script) return file.content;
    }
    throw std::logic_error("a Redis script is missing from the program");
  }

  static Task<std::optional<std::string>> text_if_any(Task<RedisReply> command) {
    RedisReply reply = co_await std::move(command);
    if (reply.kind == RedisReply::Kind::nil) co_return std::nullopt;
    co_return std::move(reply.text);
  }

  template <class... Parts>
  static Words words(const Parts&... parts) {
    return {std::string(parts)...};
  }

  template <class... Parts>
  Task<RedisReply> call(const Parts&... parts) {
    return call_when_ready(words(parts...));
  }

  Task<RedisReply> call_when_ready(Words command) {
    if (!is_ready()) throw failure("not connected");
    co_return co_await exchange(std::move(command));
  }

  Task<RedisReply> exchange(Words command) {
    RedisReply reply = co_await suspend<RedisReply>([&](Resume<RedisReply> resume) {
      connection_.send({command.begin(), command.end()}, [resume = std::move(resume)](RedisReply answer) {
        resume(nullptr, std::move(answer));
      });
    });
    if (reply.kind == RedisReply::Kind::error) throw failure(reply.text);
    co_return reply;
  }

  Task<> connect() {
    greeted_ = false;
    connection_.reopen();
    if (!address_.user.empty()) {
      co_await exchange(words("AUTH", address_.user, address_.password));
    } else if (!address_.password.empty()) {
      co_await exchange(words("AUTH", address_.password));
    }
    const RedisReply info = co_await exchange(words("INFO"));
    if (info.text.find("cluster_enabled:1") != std::string::npos) {
      throw failure("this is a Redis Cluster, but qiguan needs a single Redis primary");
    }
    const std::size_t run_id_at = std::min(info.text.find("run_id:"), info.text.size());
    run_id_ = info.text.substr(run_id_at, info.text.find('\r', run_id_at) - run_id_at);
    if (!address_.database.empty()) co_await exchange(words("SELECT", address_.database));
    for (const EmbeddedFile& file : embedded::redis_scripts()) {
      const RedisReply loaded = co_await exchange(words("SCRIPT", "LOAD", file.content));
      scripts_[file.path] = loaded.text;
    }
    greeted_ = true;
  }

  WriteResult result_of(const RedisReply& reply) {
    if (reply.kind != RedisReply::Kind::error) {
      if (reply.text == "stored") return WriteResult::stored;
      if (reply.text == "seat_taken") return WriteResult::seat_taken;
      return reply.text == "fenced" ? WriteResult::fenced : WriteResult::behind;
    }
    if (!reply.text.starts_with("NOSCRIPT")) {
      if (connection_.is_open()) spdlog::warn("{}", failure(reply.text).what());
      return WriteResult::unknown;
    }
    // These are loaded again before the checkpoint that follows arrives.
    for (const EmbeddedFile& file : embedded::redis_scripts()) {
      connection_.send({"SCRIPT", "LOAD", file.content}, [](const RedisReply&) {});
    }
    return WriteResult::behind;
  }

  Loop& loop_;
  Address address_;
  RedisConnection connection_;
  std::map<std::string_view, std::string> scripts_;  // digests by file name
  std::string run_id_;                               // new with each start of Redis
  bool greeted_ = false;
};

}  // namespace

std::unique_ptr<LiveStore> make_redis_store(Loop& loop, Clock& clock, const Address& address) {
  return std::make_unique<RedisStore>(loop, clock, address);
}

}  // namespace qiguan::store
