#include "server/features/replays/shapes.hpp"

#include "server/features/ratings/shapes.hpp"
#include "server/rooms/copyable_game.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::replays {

void write_listed_replay(rpc::JsonWriter& out, const archive::BattleHead& head) {
  out.field("battle_id", head.id);
  rpc::write_terms(out, head.terms);
  rpc::write_players(out, head.players);
  rpc::write_outcome(out, head.outcome, head.aborted_by_admin);
  if (head.sides_swapped) out.field("swapped", true);
  ratings::write_ratings(out, head);
  out.field("start_fen", head.terms.start_fen).field("plies", head.plies).field("ended_at", head.ended_at);
}

void write_replay(rpc::JsonWriter& out, const archive::BattleRecord& battle) {
  write_listed_replay(out, battle.head);
  std::size_t ply = 0;
  rooms::CopyableGame game(battle.head.terms);
  out.objects("snapshots", battle.snapshots, [&](const archive::Snapshot& snapshot) {
    const game::Uncovered uncovered = game->uncovered_by(snapshot.move);
    const std::string move = snapshot.move.substr(0, snapshot.move.size() - uncovered.letters().size());
    out.field("ply", ply++).field("move", move).field("notation", snapshot.notation);
    if (uncovered.revealed) out.field("revealed", std::string(1, uncovered.revealed));
    if (uncovered.captured) out.field("captured", std::string(1, uncovered.captured));
    out.field("wxf", game->names(snapshot.move).wxf)
        .field("fen", snapshot.fen)
        .field("clocks_ms", snapshot.clocks_ms);
    if (!battle.head.terms.opening.empty()) out.field("seat", game->turn());
    game->play(snapshot.move);
    if (game->sides_swapped()) out.field("swapped", true);
    if (game->in_check()) out.field("check", true);
  });
  if (const auto line = game->winning_line(); !line.empty()) out.field("line", line);
}

}  // namespace qiguan::replays
