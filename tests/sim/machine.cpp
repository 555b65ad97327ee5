#include "tests/sim/machine.hpp"

#include <fmt/core.h>

#include "tests/sim/planted_store.hpp"
#include "tests/sim/store_link.hpp"

namespace qiguan::sim {
namespace {

using OnMessage = std::function<void(const std::string*)>;

// Both ends of a WebSocket. The client's end may outlive the process.
class Pipe final : public Socket, public net::Connection, public std::enable_shared_from_this<Pipe> {
 public:
  Pipe(World& world, Executor& executor, int number, OnMessage on_message)
      : world_(world), executor_(&executor), number_(number), on_message_(std::move(on_message)) {}

  std::shared_ptr<net::Receiver> receiver;

  void send(const std::string& text) override {
    to_server([this, text] { receiver->on_message(text); });
  }
  void close() override {
    on_message_ = nullptr;
    to_server([this] { end(); });
  }

  void send(const net::Frame& frame, net::Urgency) override {
    const int length = (*frame)[1] & 0x7F;
    const std::size_t header = length < 126 ? 2 : length == 126 ? 4 : 10;
    world_.at(down_.next_arrival(world_), [self = shared_from_this(), text = frame->substr(header)] {
      if (self->on_message_) OnMessage(self->on_message_)(&text);
    });
  }
  void ping_often(bool) override {}
  Ms round_trip_ms() const override { return 0; }
  void close(std::uint16_t, std::string_view) override {
    to_server([this] { end(); });
  }

  void end() {
    if (receiver) std::exchange(receiver, nullptr)->on_close();
    cut();
  }

  void cut() {
    executor_ = nullptr;
    receiver.reset();
    world_.at(down_.next_arrival(world_), [self = shared_from_this()] {
      if (self->on_message_) std::exchange(self->on_message_, nullptr)(nullptr);
    });
  }

 private:
  void to_server(const std::function<void()>& job) {
    const auto if_open = [self = shared_from_this(), job] {
      if (self->receiver) job();
    };
    if (executor_) executor_->inside(up_.next_arrival(world_), if_open, number_);
  }

  World& world_;
  Executor* executor_;
  int number_;
  OnMessage on_message_;
  Lane up_;
  Lane down_;
};

}  // namespace

class Machine::Process {
 public:
  explicit Process(Machine& machine)
      : world(machine.world_),
        executor(world, loop, 1'800'000'000'000 + world.between(-kHourMs, kHourMs)),
        link(world, machine.stores_, executor),
        store_clock(world, loop, 1'700'000'000'000) {
    Worker::use_stand_in(loop, [this](const auto&... arguments) { link.work(arguments...); });
    const auto open = [&stores = machine.stores_] { return stores.connect_to_database(); };
    real_live = make_sqlite_store(loop, store_clock, machine.stores_.live(), link);
    live.emplace(loop, *real_live, machine.bug_);
    database.emplace(loop, executor, open);
    node.emplace(loop, executor, *live, *database, open, machine.settings_);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    for (const auto& pipe : pipes) pipe->cut();
    executor.forget_plans();
  }

  Task<> start(std::function<void()> exit) {
    try {
      co_await node->start();
      serves = true;
    } catch (const Unavailable&) {
      executor.outside(world.now(), std::move(exit));
    }
  }

  Task<> stop(std::function<void()> exit) {
    serves = false;
    executor.outside(world.now() + 3 * kSecondMs, exit);
    co_await node->leave();
    for (const auto& pipe : pipes) pipe->end();
    co_await node->finish();
    executor.outside(world.now() + 20, std::move(exit));
  }

  World& world;
  Loop loop{1};
  Executor executor;
  StoreLink link;
  Executor store_clock;
  std::unique_ptr<store::LiveStore> real_live;
  std::optional<PlantedStore> live;
  std::optional<store::Database> database;
  std::optional<app::Node> node;
  std::vector<std::shared_ptr<Pipe>> pipes;
  bool serves = false;
};

Machine::Machine(World& world, Stores& stores, const app::Settings& settings, Bug bug, std::string name)
    : world_(world), stores_(stores), settings_(settings), bug_(bug), name_(std::move(name)) {
  world.after(world.between(0, 5), [this] { boot(); });
}

Machine::~Machine() = default;

void Machine::boot() {
  try {
    process_ = std::make_shared<Process>(*this);
  } catch (const Unavailable&) {
    return world_.after(kSecondMs, [this] { boot(); });
  }
  world_.trace(name_, "starts as " + process_->node->name());
  process_->executor.inside(world_.now(),
                            [this] { spawn(process_->loop, process_->start([this] { crash(); })); });
}

std::shared_ptr<Socket> Machine::connect(OnMessage on_message) {
  if (!node() || process_->executor.is_paused()) return nullptr;
  const int number = static_cast<int>(process_->pipes.size()) + 1;
  auto pipe = std::make_shared<Pipe>(world_, process_->executor, number, std::move(on_message));
  pipe->receiver = process_->node->site().accept(*pipe, {"192.0.2.1", "sim"});
  process_->pipes.push_back(pipe);
  return pipe;
}

app::Node* Machine::node() const {
  return process_ && process_->serves ? &*process_->node : nullptr;
}

void Machine::crash() {
  if (!process_) return;
  world_.trace(name_, "ends");
  process_->link.finish_some_work();
  on_stopped(process_->node->name(), true);
  process_.reset();
  world_.after(world_.between(10, 6 * kSecondMs), [this] { boot(); });
}

void Machine::terminate() {
  if (!node()) return;
  world_.trace(name_, "is told to stop");
  process_->executor.inside(world_.now(), [this] {
    if (node()) spawn(process_->loop, process_->stop([this] { crash(); }));
  });
}

void Machine::pause(Ms duration_ms) {
  if (!process_ || process_->executor.is_paused()) return;
  world_.trace(name_, fmt::format("is paused for {} ms", duration_ms));
  const std::string name = process_->node->name();
  on_stopped(name, true);
  process_->executor.outside(world_.now() + duration_ms, [this, name] { on_stopped(name, false); });
  process_->executor.pause(duration_ms);
}

void Machine::cut_off(Ms duration_ms) {
  world_.trace(name_, fmt::format("is cut off for {} ms", duration_ms));
  if (process_) process_->link.cut(duration_ms);
}

}  // namespace qiguan::sim
