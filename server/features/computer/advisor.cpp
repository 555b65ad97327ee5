#include "server/features/computer/advisor.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "common/gomoku/move.hpp"
#include "common/records/board.hpp"
#include "server/features/computer/tactics.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::computer {
namespace {

// For the first side. A quick win is above a slow one.
int merit_of(const Evaluation& evaluation) {
  const int plies = evaluation.ends_in.value_or(0);
  return evaluation.score > 0 ? evaluation.score - plies : evaluation.score + plies;
}

int side_to_move(const bots::Situation& situation) {
  const auto plies = std::ranges::count_if(situation.moves, std::not_fn(gomoku::is_decision));
  return static_cast<int>((records::Board(situation.game, situation.start).turn() + plies) % 2);
}

}  // namespace

Task<> Advisor::require_fair(std::string user_id) {
  const std::optional<std::string> room_id = co_await rooms_.seat_of(user_id);
  if (!room_id) co_return;
  const rooms::RoomView room = co_await rooms_.find(*room_id);
  if (room && room->status == rooms::Status::battle && room->seat_of(user_id) && !room->battle->has_bot())
    throw Refusal(Code::forbidden, "The computer can't help you while you play a person.", "in_battle");
}

Task<Hint> Advisor::hint(Asker asker, std::string room_id) {
  co_await rooms_.look(room_id);
  co_await require_fair(asker.user_id);
  const rooms::RoomView room = co_await rooms_.look(room_id);
  const std::optional<int> seat = room->seat_of(asker.user_id);
  if (!seat) throw rooms::not_seated();
  if (room->status != rooms::Status::battle) throw rooms::no_battle_is_running();
  if (room->battle->turn() != *seat) throw Refusal(Code::not_your_turn, "It is your opponent's turn.");
  Hint hint{room->battle->plies.size(), situation_in(*room, *seat)};
  std::vector<Evaluation> lines = co_await analyse(std::move(asker), hint.situation, kUsualEffortMs, 1);
  hint.evaluation = std::move(lines.front());
  co_return hint;
}

Task<std::vector<Evaluation>> Advisor::analyse(Asker asker, bots::Situation situation, Ms effort_ms,
                                               int lines) {
  co_await require_fair(asker.user_id);
  require_share(asker);
  Question question{.situation = std::move(situation), .effort_ms = effort_ms / lines};
  const auto entry = askers_.insert(askers_.end(), asker);
  std::vector<Evaluation> found;
  // Not a guard's destructor: at shutdown a task is destroyed after the advisor.
  try {
    found = co_await search_lines(std::move(question), lines);
  } catch (...) {
    askers_.erase(entry);
    throw;
  }
  askers_.erase(entry);
  co_await require_fair(asker.user_id);  // a battle may have begun meanwhile
  co_return found;
}

void Advisor::require_share(const Asker& asker) const {
  if (std::cmp_greater_equal(std::ranges::count(askers_, asker.user_id, &Asker::user_id), kMaxOfAUser))
    throw Refusal(Code::rate_limited, "Wait for the analysis that you asked for.", "analysis_running");
  const auto near =
      std::ranges::count_if(askers_, [&](const Asker& other) { return other.is_at(asker.address); });
  if (std::cmp_greater_equal(near, address_share_of(SearchPool::kMaxWaitingAdvice * pool_.threads())))
    throw computer_busy();
}

// Each search leaves out the moves that were found before it.
Task<std::vector<Evaluation>> Advisor::search_lines(Question question, int count) {
  std::vector<Evaluation> lines;
  while (std::ssize(lines) < count) {
    Question next = question;
    Evaluation found = co_await pool_.advise(std::move(next));
    if (!found.line.empty() && std::ranges::count(question.excluded, found.line.front()) > 0) break;
    lines.push_back(std::move(found));
    if (lines.back().line.empty()) break;
    question.excluded.push_back(lines.back().line.front());
  }
  const int sign = side_to_move(question.situation) == 0 ? -1 : 1;
  std::ranges::stable_sort(lines, {}, [sign](const Evaluation& line) { return sign * merit_of(line); });
  co_return lines;
}

}  // namespace qiguan::computer
