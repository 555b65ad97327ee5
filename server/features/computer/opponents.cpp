#include "server/features/computer/opponents.hpp"

#include <algorithm>
#include <limits>

#include <spdlog/spdlog.h>

#include "server/base/random.hpp"

namespace qiguan::computer {
namespace {

constexpr Ms kWeighDrawMs = 100;

rooms::Command command_for(const BotTurn& turn, const Evaluation& evaluation) {
  if (turn.offer_id.empty())
    return {turn.bot_id, rooms::Move{turn.ply, evaluation.line.at(0), turn.rewound_seq}};
  const int own_score = turn.side == 0 ? evaluation.score : -evaluation.score;
  return {turn.bot_id, rooms::Answer{turn.offer_id, accepts_draw(own_score, turn.ply)}};
}

}  // namespace

// One turn on its way to being done. When the alarm rings, the command is sent or, if there is none, the room
// is looked at again.
struct Opponents::PendingSearch {
  PendingSearch(BotTurn what, Clock& clock, std::function<void()> ring)
      : turn(std::move(what)), alarm(clock, std::move(ring)) {}
  ~PendingSearch() { stop.request_stop(); }

  BotTurn turn;
  std::optional<rooms::Command> command;
  std::stop_source stop;
  Alarm alarm;
};

void Opponents::on_event(const rooms::Room& room, const rooms::Event&) {
  if (!room.battle || !room.battle->has_bot()) return;
  const std::optional<BotTurn> turn = bot_turn_in(room);
  if (const auto search = searches_.find(room.id); search != searches_.end()) {
    if (search->second->turn == turn) return;
    searches_.erase(search);
  }
  if (turn) begin(room, *turn);
}

void Opponents::begin(const rooms::Room& room, const BotTurn& turn) {
  const auto search =
      std::make_shared<PendingSearch>(turn, clock_, [this, room_id = room.id] { go_on(room_id); });
  searches_[room.id] = search;

  Timing timing = timing_in(room, options_, rooms_.time_in(room));
  Question question{situation_in(room, turn.seat), level_of_bot(turn.bot_id),
                    random_below(std::numeric_limits<std::uint32_t>::max()), timing.effort_ms};
  if (!turn.offer_id.empty()) {
    question.level = 0;  // the scores of the lower levels say little
    question.effort_ms = std::min(question.effort_ms, kWeighDrawMs);
    timing.earliest_ms = 0;
  }
  std::string address = address_of_ ? address_of_(room.battle->players[1 - turn.seat].id) : "";
  spawn(loop_, think(search, std::move(question), timing, std::move(address)));
}

Task<> Opponents::think(WeakSearch weak, Question question, Timing timing, std::string address) {
  if (weak.expired()) co_return;
  const std::stop_token stop = weak.lock()->stop.get_token();
  const Ms earliest_at = clock_.now_ms() + timing.earliest_ms;
  try {
    const Evaluation evaluation =
        co_await pool_.play(std::move(question), timing.latest_ms, stop, std::move(address));
    if (const auto search = weak.lock()) {
      search->command = command_for(search->turn, evaluation);
      search->alarm.set_at(earliest_at);
    }
  } catch (const std::exception& error) {
    if (const auto search = weak.lock()) {
      spdlog::warn("A bot's search failed, and is tried again: {}", error.what());
      search->alarm.set_in(kRetryMs);
    }
  }
}

void Opponents::go_on(const std::string& room_id) {
  const std::shared_ptr<PendingSearch> search = searches_.at(room_id);
  spawn(loop_, search->command ? act(search, room_id, *search->command) : look_again(search, room_id));
}

Task<> Opponents::act(WeakSearch weak, std::string room_id, rooms::Command command) {
  bool resend = false;
  try {
    co_await rooms_.submit(std::move(room_id), std::move(command));
  } catch (const Refusal& refusal) {
    resend = refusal.code == Code::unavailable;
  } catch (const std::exception&) {
    resend = true;
  }
  // As a rule the command's own events have ended the search by now.
  if (const auto search = weak.lock()) {
    if (!resend) search->command.reset();
    search->alarm.set_in(kRetryMs);
  }
}

Task<> Opponents::look_again(WeakSearch weak, std::string room_id) {
  try {
    const rooms::RoomView room = co_await rooms_.find(room_id);
    const auto search = weak.lock();
    if (!search) co_return;
    searches_.erase(room_id);
    // Another turn is for whoever hears the room's events.
    if (room && bot_turn_in(*room) == search->turn) begin(*room, search->turn);
  } catch (const std::exception&) {
    if (const auto search = weak.lock()) search->alarm.set_in(kRetryMs);
  }
}

}  // namespace qiguan::computer
