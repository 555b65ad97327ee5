#include "server/computer/advisor.hpp"

#include <array>

#include "server/computer/tactics.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::computer {
namespace {

constexpr std::array<Ms, Advisor::kMostEffort> kEffortsMs{100, 500, 2000};

}  // namespace

Task<> Advisor::require_fair(std::string user_id) {
  const std::optional<std::string> room_id = co_await rooms_.seat_of(user_id);
  if (!room_id) co_return;
  const rooms::RoomView room = co_await rooms_.find(*room_id);
  if (room && room->status == rooms::Status::battle && room->seat_of(user_id) && !room->battle->has_bot())
    throw Refusal(Code::forbidden, "The computer can't help you while you play a person.", "in_battle");
}

Task<Hint> Advisor::hint(std::string user_id, std::string room_id) {
  co_await rooms_.look(room_id);
  co_await require_fair(user_id);
  const rooms::RoomView room = co_await rooms_.look(room_id);
  const std::optional<int> seat = room->seat_of(user_id);
  if (!seat) throw rooms::not_seated();
  if (room->status != rooms::Status::battle) throw rooms::no_battle_is_running();
  if (room->battle->turn() != *seat) throw Refusal(Code::not_your_turn, "It is your opponent's turn.");
  Hint hint{room->battle->plies.size()};
  bots::Situation situation = situation_in(*room);
  hint.evaluation = co_await analyse(std::move(user_id), std::move(situation), kUsualEffort);
  co_return hint;
}

Task<Evaluation> Advisor::analyse(std::string user_id, bots::Situation situation, int effort) {
  co_await require_fair(user_id);
  if (askers_.count(user_id) >= kMaxOfAUser)
    throw Refusal(Code::rate_limited, "Wait for the analysis that you asked for.", "analysis_running");
  Question question{.situation = std::move(situation), .effort_ms = kEffortsMs.at(effort - 1)};
  const auto asker = askers_.insert(user_id);
  Evaluation evaluation;
  // Not a guard's destructor: at shutdown a task is destroyed after the advisor.
  try {
    evaluation = co_await pool_.advise(std::move(question));
  } catch (...) {
    askers_.erase(asker);
    throw;
  }
  askers_.erase(asker);
  co_await require_fair(std::move(user_id));  // a battle may have begun meanwhile
  co_return evaluation;
}

}  // namespace qiguan::computer
