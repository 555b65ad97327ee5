#pragma once

#include <list>
#include <map>
#include <set>

#include "server/store/sqlite_store.hpp"
#include "tests/sim/executor.hpp"
#include "tests/sim/stores.hpp"

namespace qiguan::sim {

// The network between one process and the stores. It also stands in for all the process's worker threads.
class StoreLink final : public store::Relay, private Listener {
 public:
  StoreLink(World& world, Stores& stores, Executor& executor)
      : world_(world), stores_(stores), executor_(executor) {
    stores.add(*this);
  }
  StoreLink(const StoreLink&) = delete;
  StoreLink& operator=(const StoreLink&) = delete;
  ~StoreLink() override { stores_.remove(*this); }

  // The store still takes the node to be listening, as after a cable was pulled.
  void cut(Ms duration_ms) { cut_until_ = world_.now() + duration_ms; }

  void work(const std::string& worker, const std::function<void()>& job,
            const std::function<void(std::exception_ptr)>& done) {
    const bool is_live = worker == "the live store";
    const int queue = is_live ? kReplies : kDatabase;
    const auto id = ++last_job_;
    under_way_[id] = job;
    executor_.outside(workers_[worker].first.next_arrival(world_), [=, this] {
      under_way_.erase(id);
      const bool lost = world_.rough && world_.one_in(1000);
      std::exception_ptr error = is_live && !(is_reachable() && connected_) ? no_reply() : attempt(job);
      if (lost) error = no_reply();
      if (error && is_live) disconnect();
      const Ms hang_ms =
          error && is_live && is_cut() ? std::min(2 * kSecondMs, cut_until_ - world_.now()) : 0;
      executor_.inside(
          workers_[worker].second.next_arrival(world_) + hang_ms, [done, error] { done(error); }, queue);
    });
  }

  // What a process has sent may still arrive after it has died.
  void finish_some_work() {
    if (!is_reachable() || !connected_) return;
    for (const auto& [id, job] : under_way_) {
      if (world_.one_in(2)) return;
      attempt(job);
    }
  }

  bool reconnect() override {
    if (connected_) return false;
    if (!is_reachable()) throw Unavailable("the live store is out of reach");
    connected_ = true;
    subscribed_ = wanted_;
    return true;
  }
  void publish(const std::string& channel, const std::string& message) override {
    stores_.publish(channel, message);
  }
  bool has_listener(const std::string& channel) const override { return stores_.has_listener(channel); }

  void add(const std::string& channel) override {
    if (wanted_.insert(channel).second) ask([this, channel] { subscribed_.insert(channel); });
  }
  void remove(const std::string& channel) override {
    if (wanted_.erase(channel) > 0) ask([this, channel] { subscribed_.erase(channel); });
  }
  Task<> catch_up() override {
    co_await suspend<>([&](const Resume<>& resume) {
      executor_.outside(up_.next_arrival(world_), [this, resume, connection = connections_] {
        if (is_cut()) disconnect();
        const std::exception_ptr error = connected_ && connection == connections_ ? nullptr : no_reply();
        executor_.inside(
            down_.next_arrival(world_), [resume, error] { resume(error, {}); }, kMessages);
      });
    });
  }

 private:
  static constexpr int kReplies = -2;
  static constexpr int kDatabase = -3;
  static constexpr int kMessages = -4;

  static std::exception_ptr no_reply() { return std::make_exception_ptr(Unavailable("there was no reply")); }
  static std::exception_ptr attempt(const std::function<void()>& job) {
    try {
      job();
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }

  bool is_cut() const { return world_.now() < cut_until_; }
  bool is_reachable() const { return !is_cut() && stores_.is_live_store_up(); }

  void ask(const std::function<void()>& change) {
    executor_.outside(up_.next_arrival(world_), [this, change, connection = connections_] {
      if (connected_ && connection == connections_) change();
    });
  }

  bool listens_to(const std::string& channel) const override {
    return (connected_ || is_cut()) && subscribed_.contains(channel);
  }

  void deliver(const std::string& message) override {
    if (is_cut()) return disconnect();
    const bool odd = world_.rough && world_.one_in(150);
    for (int copies = odd ? 2 * static_cast<int>(world_.between(0, 1)) : 1; copies > 0; --copies)
      executor_.inside(
          down_.next_arrival(world_), [this, message] { on_message(message); }, kMessages);
  }

  void disconnect() override {
    connected_ = false;
    ++connections_;
  }

  World& world_;
  Stores& stores_;
  Executor& executor_;
  std::map<std::string, std::pair<Lane, Lane>> workers_;
  std::map<std::int64_t, std::function<void()>> under_way_;
  std::int64_t last_job_ = 0;
  Lane up_;
  Lane down_;
  std::set<std::string> wanted_;
  std::set<std::string> subscribed_;
  int connections_ = 0;
  bool connected_ = false;
  Ms cut_until_ = 0;
};

}  // namespace qiguan::sim
