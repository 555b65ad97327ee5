#include "server/computer/opponents.hpp"

#include <algorithm>
#include <limits>

#include <spdlog/spdlog.h>

#include "server/base/random.hpp"

namespace qiguan::computer {
namespace {

constexpr Ms kWeighDrawMs = 100;

rooms::Command command_for(const Duty& duty, const Evaluation& evaluation) {
  if (duty.offer_id.empty())
    return {duty.bot_id, rooms::Move{duty.ply, evaluation.line.at(0), duty.rewound_seq}};
  const int own_score = duty.seat == 0 ? evaluation.score : -evaluation.score;
  return {duty.bot_id, rooms::Answer{duty.offer_id, accepts_draw(own_score, duty.ply)}};
}

}  // namespace

// One duty on its way to being done. When the alarm rings, the command is sent or, if there is none, the room
// is looked at again.
struct Opponents::Thought {
  Thought(Duty what, Clock& clock, std::function<void()> ring)
      : duty(std::move(what)), alarm(clock, std::move(ring)) {}
  ~Thought() { stop.request_stop(); }

  Duty duty;
  std::optional<rooms::Command> command;
  std::stop_source stop;
  Alarm alarm;
};

void Opponents::on_event(const rooms::Room& room, const rooms::Event&) {
  if (!room.battle || !room.battle->has_bot()) return;
  const std::optional<Duty> duty = duty_in(room);
  if (const auto thought = thoughts_.find(room.id); thought != thoughts_.end()) {
    if (thought->second->duty == duty) return;
    thoughts_.erase(thought);
  }
  if (duty) begin(room, *duty);
}

void Opponents::begin(const rooms::Room& room, const Duty& duty) {
  const auto thought = std::make_shared<Thought>(duty, clock_, [this, room_id = room.id] { go_on(room_id); });
  thoughts_[room.id] = thought;

  Timing timing = timing_in(room, options_, rooms_.time_in(room));
  Question question{situation_in(room), level_of_bot(duty.bot_id),
                    random_below(std::numeric_limits<std::uint32_t>::max()), timing.effort_ms};
  if (!duty.offer_id.empty()) {
    question.level = 0;  // the scores of the lower levels say little
    question.effort_ms = std::min(question.effort_ms, kWeighDrawMs);
    timing.earliest_ms = 0;
  }
  spawn(loop_, think(thought, std::move(question), timing));
}

Task<> Opponents::think(WeakThought weak, Question question, Timing timing) {
  if (weak.expired()) co_return;
  const std::stop_token stop = weak.lock()->stop.get_token();
  const Ms earliest_at = clock_.now_ms() + timing.earliest_ms;
  try {
    const Evaluation evaluation = co_await pool_.play(std::move(question), timing.latest_ms, stop);
    if (const auto thought = weak.lock()) {
      thought->command = command_for(thought->duty, evaluation);
      thought->alarm.set_at(earliest_at);
    }
  } catch (const std::exception& error) {
    if (const auto thought = weak.lock()) {
      spdlog::warn("A bot's search failed, and is tried again: {}", error.what());
      thought->alarm.set_in(kRetryMs);
    }
  }
}

void Opponents::go_on(const std::string& room_id) {
  const std::shared_ptr<Thought> thought = thoughts_.at(room_id);
  spawn(loop_, thought->command ? act(thought, room_id, *thought->command) : look_again(thought, room_id));
}

Task<> Opponents::act(WeakThought weak, std::string room_id, rooms::Command command) {
  bool resend = false;
  try {
    co_await rooms_.submit(std::move(room_id), std::move(command));
  } catch (const Refusal& refusal) {
    resend = refusal.code == Code::unavailable;
  } catch (const std::exception&) {
    resend = true;
  }
  // As a rule the command's own events have ended the thought by now.
  if (const auto thought = weak.lock()) {
    if (!resend) thought->command.reset();
    thought->alarm.set_in(kRetryMs);
  }
}

Task<> Opponents::look_again(WeakThought weak, std::string room_id) {
  try {
    const rooms::RoomView room = co_await rooms_.find(room_id);
    const auto thought = weak.lock();
    if (!thought) co_return;
    thoughts_.erase(room_id);
    // Another duty is for whoever hears the room's events.
    if (room && duty_in(*room) == thought->duty) begin(*room, thought->duty);
  } catch (const std::exception&) {
    if (const auto thought = weak.lock()) thought->alarm.set_in(kRetryMs);
  }
}

}  // namespace qiguan::computer
