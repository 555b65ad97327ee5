#include "server/cluster/owned_rooms.hpp"

#include <algorithm>
#include <utility>

#include "server/base/packing.hpp"

namespace qiguan::cluster {

using rooms::Room;
using rooms::RoomView;
using rooms::Runner;

OwnedRooms::OwnedRooms(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Membership& membership,
                       Options options)
    : bus_(bus),
      membership_(membership),
      options_(std::move(options)),
      node_{*this, clock, live, membership.downtime(), options_.policy},
      remote_presence_(loop, clock, live, membership,
                       {options_.is_here, [this](const std::string& user_id) { wake_room_of(user_id); }}),
      paused_at_(clock.now_ms()) {
  membership.add_listener(*this, Membership::Rank::owned_rooms);
  node_.downtime.on_credit_due([this](const std::string& room_id) {
    if (const auto found = runners_.find(room_id); found != runners_.end())
      found->second->persist_downtime_credit();
  });
}

RoomView OwnedRooms::view(const std::string& room_id) const {
  const auto found = runners_.find(room_id);
  if (found == runners_.end() || !found->second->is_established()) return nullptr;
  return {found->second, &found->second->room()};
}

void OwnedRooms::for_each(const std::function<void(const Room&)>& visit) const {
  for (const auto& [id, runner] : runners_) {
    if (runner->is_established()) visit(runner->room());
  }
}

Ms OwnedRooms::time_in(const Room& room) const {
  const auto runner = runners_.find(room.id);
  std::optional<Ms> since = runner == runners_.end() ? std::nullopt : runner->second->frozen_at();
  if (paused_at_) since = std::min(since.value_or(*paused_at_), *paused_at_);
  return since ? std::max(*since, room.changed_at) : node_.clock.now_ms();
}

Task<RoomView> OwnedRooms::open(std::string room_id, Terms terms, rooms::Action seating) {
  Room room{.id = room_id,
            .epoch = 1,
            .terms = std::move(terms),
            .changed_at = node_.clock.now_ms(),
            .owner = bus_.node()};
  const auto runner = std::make_shared<Runner>(node_, std::move(room));
  if (!runners_.emplace(room_id, runner).second) throw Unavailable("the room id " + room_id + " is in use");
  rooms::Command command{"", std::move(seating)};
  try {
    co_return co_await run(runner, std::move(command));
  } catch (const std::exception&) {
    if (runner->is_unstored()) runners_.erase(room_id);
    throw;
  }
}

Task<RoomView> OwnedRooms::submit(const std::string& room_id, const rooms::Command& command) {
  if (std::holds_alternative<rooms::CatchUp>(command.action)) return catch_up(room_id, command);
  return run(runner_of(room_id), command);
}

Task<RoomView> OwnedRooms::catch_up(std::string room_id, rooms::Command command) {
  if (const RoomView room = view(room_id)) {
    std::vector<std::string> players;
    for (const auto& seat : room->seats) {
      if (seat && !is_bot(seat->user)) players.push_back(seat->user.id);
    }
    co_await remote_presence_.refresh(std::move(players));
  }
  co_return co_await run(runner_of(room_id), std::move(command));
}

const OwnedRooms::RunnerPtr& OwnedRooms::runner_of(const std::string& room_id) const {
  const auto found = runners_.find(room_id);
  if (found == runners_.end() || found->second->room().seq == 0)
    throw rooms::NotTaken("the room is not here");
  return found->second;
}

// Every move comes this way, so it does without the further frame and wrapper that suspend() would cost.
Task<RoomView> OwnedRooms::run(RunnerPtr runner, rooms::Command command) {
  auto start = [](auto handler, const RunnerPtr& target, rooms::Command&& given) {
    auto resume = std::make_shared<decltype(handler)>(std::move(handler));
    target->submit(std::move(given),
                   [held = std::move(resume), room = RoomView(target, &target->room())](
                       std::exception_ptr error) mutable { (*held)(std::move(error), std::move(room)); });
  };
  return boost::asio::async_initiate<const boost::asio::use_awaitable_t<>,
                                     void(std::exception_ptr, RoomView)>(
      start, boost::asio::use_awaitable, std::move(runner), std::move(command));
}

void OwnedRooms::take_up(rooms::Recovered recovered) {
  recovered.room.owner = bus_.node();
  const auto runner = std::make_shared<Runner>(node_, std::move(recovered));
  give_up(runner->room().id);
  runners_[runner->room().id] = runner;
  runner->wake();
}

void OwnedRooms::give_up(const std::string& room_id) {
  const RunnerPtr runner = remove(room_id);
  if (!runner) return;
  if (runner->is_established()) options_.on_given_up(runner->room());
  runner->retire();
}

void OwnedRooms::on_presence_changed(const std::string& user_id) {
  remote_presence_.forget(user_id);
  wake_room_of(user_id);
}

void OwnedRooms::on_event(const Room& room, const rooms::Event& event) {
  seats_.note(room, event);
  if (std::holds_alternative<rooms::Resumed>(event)) seats_.add(room);
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) remote_presence_.forget(seated->user.id);
  if (const auto* unseated = std::get_if<rooms::Unseated>(&event)) remote_presence_.forget(unseated->user_id);
  if (std::holds_alternative<rooms::Closed>(event)) remove(room.id);
  options_.on_event(room, event);
}

std::string OwnedRooms::encode(const rooms::News& news) const {
  return node_.live.is_shared() ? bus_.envelope(rooms::News::kWireName, packing::pack(news)) : "";
}

void OwnedRooms::on_lost(const Room& room, Runner::Loss loss) {
  const RunnerPtr runner = remove(room.id);
  if (loss == Runner::Loss::seats_taken) return drop_unseatable_(room);
  if (runner && runner->is_established()) options_.on_given_up(room);
}

void OwnedRooms::on_outage(Ms since) {
  if (!paused_at_) paused_at_ = since;
  run_state_ = Runner::RunState::paused;
  for (const RunnerPtr& runner : all_runners()) runner->wake();
}

void OwnedRooms::on_expelled() {
  for (const RunnerPtr& runner : all_runners()) give_up(runner->room().id);
}

// After a loss of data, a node that was cut off may hold rooms that others have taken over. So all write
// theirs back first, which fences it, and only then does play go on.
void OwnedRooms::on_return(bool lost_data) {
  must_restore_ = (must_restore_ || lost_data) && !membership_.is_settled();
  end_pause(must_restore_ ? Runner::RunState::restoring : Runner::RunState::running);
}

void OwnedRooms::on_settled() {
  if (std::exchange(must_restore_, false)) end_pause(Runner::RunState::running);
}

void OwnedRooms::on_cluster_status(const store::ClusterStatus&) {
  if (!node_.downtime.take_new_downtime()) return;
  std::vector<std::string> room_ids;
  room_ids.reserve(runners_.size());
  for (const auto& [id, runner] : runners_) room_ids.push_back(id);
  node_.downtime.persist_soon(room_ids);
}

void OwnedRooms::end_pause(Runner::RunState next) {
  const std::vector<RunnerPtr> runners = all_runners();
  for (const RunnerPtr& runner : runners) runner->end_pause(paused_at_.value_or(node_.clock.now_ms()));
  run_state_ = next;
  if (next == Runner::RunState::running) paused_at_.reset();
  for (const RunnerPtr& runner : runners) runner->wake();
}

std::vector<OwnedRooms::RunnerPtr> OwnedRooms::all_runners() const {
  std::vector<RunnerPtr> all;
  all.reserve(runners_.size());
  for (const auto& [id, runner] : runners_) all.push_back(runner);
  return all;
}

OwnedRooms::RunnerPtr OwnedRooms::remove(const std::string& room_id) {
  const auto found = runners_.find(room_id);
  if (found == runners_.end()) return nullptr;
  RunnerPtr runner = std::move(found->second);
  runners_.erase(found);
  const Room& room = runner->room();
  seats_.remove(room);
  for (const auto& seat : room.seats) {
    if (seat && !seats_.room_of(seat->user.id)) remote_presence_.forget(seat->user.id);
  }
  return runner;
}

void OwnedRooms::wake_room_of(const std::string& user_id) {
  if (const std::string* room_id = seats_.room_of(user_id)) runners_.at(*room_id)->wake();
}

}  // namespace qiguan::cluster
