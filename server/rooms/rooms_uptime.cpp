// How the rooms start, stop, and pause while the live store is down, so that downtime is charged to nobody.
#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/rooms/rooms.hpp"

namespace qiguan::rooms {
namespace {

constexpr Ms kRetryMs = 100;
// The loop is looked at this often, and a much longer gap is a stall.
constexpr Ms kWatchEveryMs = 200;
constexpr Ms kLeastStallMs = kSecondMs;

}  // namespace

Task<> Rooms::start(std::vector<Recovered> recovered) {
  alive_at_ = node_.clock.now_ms();
  for (auto& [room, alive_at] : recovered) {
    for (const auto& seat : room.seats) {
      if (seat) seats_[seat->user.id] = room.id;
    }
    const auto runner = std::make_shared<Runner>(node_, std::move(room));
    runners_.emplace(runner->room().id, runner);
    runner->end_pause(alive_at);
  }
  co_await suspend<>([&](Resume<> resume) {
    auto left = std::make_shared<std::size_t>(runners_.size() + 1);
    const auto one_done = [left, resume = std::move(resume)](const std::exception_ptr&) {
      if (--*left == 0) resume(nullptr, {});
    };
    for (const auto& runner : all_runners()) runner->submit({"", CatchUp{}}, one_done);
    one_done(nullptr);
  });
  if (is_paused()) throw Unavailable("the live store failed while the rooms were being taken up");
  co_await node_.live.forget_other_nodes(node_.number);
  co_await pulse();
}

Task<> Rooms::stop() {
  stopped_ = true;
  if (is_paused()) co_return;
  pause(node_.clock.now_ms());
  co_await node_.live.mark_alive(node_.number, *paused_at_);
}

Task<> Rooms::pulse() {
  if (stopped_) co_return;
  try {
    // A pause that a crash cuts short is still a pause.
    const Ms mark = paused_at_.value_or(node_.clock.now_ms());
    const store::Pulse pulse = co_await node_.live.mark_alive(node_.number, mark);
    if (pulse == store::Pulse::superseded) on_fenced();
    if (pulse == store::Pulse::first && !is_paused()) {
      spdlog::warn("The live store may have lost data; writing {} rooms back.", runners_.size());
      pause(node_.clock.now_ms());
    }
    alive_at_ = mark;
    if (is_paused()) co_await resume();
  } catch (const Unavailable& error) {
    if (!is_paused()) spdlog::error("The live store is down; battles pause. {}", error.what());
    pause(alive_at_);
  }
  next_pulse_.set_in(is_paused() ? kRetryMs : options_.pulse_ms);
}

Ms Rooms::stalled_ms() {
  const Ms now = node_.clock.now_ms();
  const Ms gap = now - std::exchange(awake_at_, now);
  if (gap > kLeastStallMs) stalled_ms_ += gap;
  if (!stay_awake_.is_set()) stay_awake_.set_in(kWatchEveryMs);
  return stalled_ms_;
}

Ms Rooms::time_in(const Room& room) const {
  const auto runner = runners_.find(room.id);
  const auto since =
      runner != runners_.end() && runner->second->paused_at() ? runner->second->paused_at() : paused_at_;
  return since ? std::max(*since, room.changed_at) : node_.clock.now_ms();
}

void Rooms::on_store_failure() {
  if (is_paused()) return;
  spdlog::error("A write to the live store failed; battles pause.");
  pause(alive_at_);
  if (next_pulse_.is_set()) next_pulse_.set_in(kRetryMs);
}

void Rooms::on_fenced() {
  if (std::exchange(stopped_, true)) return;
  pause(alive_at_);
  options_.on_superseded();
}

void Rooms::pause(Ms since) {
  if (is_paused()) return;
  paused_at_ = since;
  for (const auto& runner : all_runners()) runner->wake();
}

Task<> Rooms::resume() {
  const std::vector<std::string> stored_ids = co_await node_.live.room_ids();
  if (stopped_) co_return;
  // A store that comes back with older data holds rooms that have closed since, and their seats.
  for (const std::string& id : stored_ids) {
    if (runners_.contains(id)) continue;
    node_.live.write({id, node_.number, store::kLastSeq, store::Erasure{}}, [](store::WriteResult) {});
  }
  spdlog::info("Battles go on.");
  const auto runners = all_runners();
  for (const auto& runner : runners) runner->end_pause(*paused_at_);
  paused_at_.reset();
  alive_at_ = node_.clock.now_ms();
  for (const auto& runner : runners) runner->wake();
}

}  // namespace qiguan::rooms
