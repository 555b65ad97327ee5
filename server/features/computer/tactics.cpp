#include "server/features/computer/tactics.hpp"

#include <algorithm>

#include "server/rooms/clocks.hpp"

namespace qiguan::computer {
namespace {

constexpr Ms kMovesToCome = 40;
// Kept back for what a move costs besides search.
constexpr Ms kReserveMs = 2 * kSecondMs;
// Two bots never pause for a person, and would leave the pool no time for anything less urgent.
constexpr Ms kMostInADuelMs = 250;
constexpr Ms kWaitForPoolMs = 5 * kSecondMs;

constexpr int kClearlyWorse = -200;
constexpr int kBarelyBetter = 40;
constexpr std::size_t kPliesOfAFight = 40;

// What the clock can spare for this move.
Ms spare_ms(const rooms::Room& room, Ms now_ms) {
  const rooms::Battle& battle = *room.battle;
  const TimeControl& control = room.terms.clock;
  const Ms total = clocks_at(battle, now_ms)[battle.turn()];
  const Ms share =
      std::max<Ms>(0, total - kReserveMs) / kMovesToCome + (control.increment_ms + control.byoyomi_ms) / 3;
  return std::min(share, move_left_ms(battle, control, now_ms) / 4);
}

}  // namespace

std::optional<BotTurn> bot_turn_in(const rooms::Room& room) {
  if (room.status != rooms::Status::battle || !room.battle->has_bot()) return std::nullopt;
  const rooms::Battle& battle = *room.battle;
  // The events of one step come singly, so the status can lag behind the end.
  if (battle.outcome.over() || battle.game->outcome().over()) return std::nullopt;
  const bool draw_offered = battle.offer && battle.offer->kind == rooms::OfferKind::draw;
  const int seat = draw_offered ? 1 - battle.offer->seat : battle.turn();
  if (!is_bot(battle.players[seat])) return std::nullopt;
  return BotTurn{battle.players[seat].id,
                 seat,
                 battle.rewound_seq,
                 battle.plies.size(),
                 draw_offered ? battle.offer->id : "",
                 battle.game->sides_swapped() ? 1 - seat : seat};
}

Timing timing_in(const rooms::Room& room, const Options& options, Ms now_ms) {
  const Ms spare = spare_ms(room, now_ms);
  const Ms effort = std::min({spare, options.think_ms, room.is_duel() ? kMostInADuelMs : spare});
  return {.effort_ms = effort,
          .earliest_ms = std::min(spare, room.is_duel() ? options.pace_ms : options.pace_ms / 3),
          .latest_ms = std::min(2 * spare, effort + kWaitForPoolMs)};
}

bots::Situation situation_in(const rooms::Room& room, int seat) {
  bots::Situation situation{room.terms.game, room.terms.rule, room.terms.start_fen};
  situation.opening = room.terms.opening;
  for (const rooms::Ply& ply : room.battle->plies) {
    const game::Uncovered known = ply.seat == seat ? ply.uncovered : game::Uncovered{ply.uncovered.revealed};
    situation.moves.push_back(ply.move + known.letters());
  }
  return situation;
}

bool accepts_draw(int score, std::size_t plies) {
  return score <= (plies < kPliesOfAFight ? kClearlyWorse : kBarelyBetter);
}

}  // namespace qiguan::computer
