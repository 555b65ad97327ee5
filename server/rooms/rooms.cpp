#include "server/rooms/rooms.hpp"

#include <utility>

#include "server/base/overloaded.hpp"

namespace qiguan::rooms {

Rooms::Rooms(Loop& loop, Clock& clock, store::LiveStore& live, Options options)
    : loop_(loop),
      options_(std::move(options)),
      node_{*this, clock, live, options_.policy, options_.node},
      next_pulse_(clock, [this] { spawn(loop_, pulse()); }),
      awake_at_(clock.now_ms()),
      stay_awake_(clock, [this] { stalled_ms(); }) {}

Task<RoomView> Rooms::open(std::string room_id, Terms terms, Action seating) {
  if (is_full()) {
    throw Refusal(Code::unavailable, "The server has as many rooms as it may.", "too_many_rooms");
  }
  Room room{
      .id = room_id, .epoch = node_.number, .terms = std::move(terms), .changed_at = node_.clock.now_ms()};
  const auto runner = std::make_shared<Runner>(node_, std::move(room));
  if (!runners_.emplace(room_id, runner).second) throw Unavailable("the room id " + room_id + " is in use");
  Command command{"", std::move(seating)};
  try {
    co_return co_await run(runner, std::move(command));
  } catch (const std::exception&) {
    if (runner->is_unborn()) runners_.erase(room_id);
    throw;
  }
}

Task<RoomView> Rooms::submit(std::string room_id, Command command) {
  const auto found = runners_.find(room_id);
  if (found == runners_.end() || found->second->room().seq == 0) throw no_such_room();
  co_return co_await run(found->second, std::move(command));
}

Task<RoomView> Rooms::run(std::shared_ptr<Runner> runner, Command command) {
  co_await suspend<>([&](Resume<> resume) {
    runner->submit(std::move(command),
                   [resume = std::move(resume)](std::exception_ptr error) { resume(std::move(error), {}); });
  });
  co_return RoomView(runner, &runner->room());
}

Task<RoomView> Rooms::find(std::string room_id) {
  const auto found = runners_.find(room_id);
  if (found == runners_.end() || found->second->room().seq == 0) co_return nullptr;
  co_return RoomView(found->second, &found->second->room());
}

Task<RoomView> Rooms::look(std::string room_id) {
  RoomView room = co_await find(std::move(room_id));
  if (!room) throw no_such_room();
  co_return room;
}

Task<std::optional<std::string>> Rooms::seat_of(std::string user_id) {
  // A room's owner knows better than a store that may just have been wiped.
  if (const auto seat = seats_.find(user_id); seat != seats_.end()) co_return seat->second;
  co_return co_await node_.live.seat_of(std::move(user_id));
}

void Rooms::on_presence_changed(const std::string& user_id) {
  if (const auto seat = seats_.find(user_id); seat != seats_.end()) runners_.at(seat->second)->wake();
}

void Rooms::on_event(const Room& room, const Event& event) {
  const auto release = [&](const std::string& user_id) {
    const auto seat = seats_.find(user_id);
    if (seat != seats_.end() && seat->second == room.id) seats_.erase(seat);
  };
  std::visit(Overloaded{
                 [&](const Seated& seated) { seats_[seated.user.id] = room.id; },
                 [&](const Unseated& unseated) { release(unseated.user_id); },
                 [&](const Closed&) {
                   for (const auto& seat : room.seats) {
                     if (seat) release(seat->user.id);
                   }
                   runners_.erase(room.id);
                 },
                 [](const auto&) {},
             },
             event);
  for (Observer* observer : observers_) observer->on_event(room, event);
}

std::vector<std::shared_ptr<Runner>> Rooms::all_runners() const {
  std::vector<std::shared_ptr<Runner>> all;
  all.reserve(runners_.size());
  for (const auto& [id, runner] : runners_) all.push_back(runner);
  return all;
}

}  // namespace qiguan::rooms
