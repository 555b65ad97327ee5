#include "server/archive/record_of.hpp"

#include <stdexcept>

namespace qiguan::archive {

void note_progress(BattleHead& head, const rooms::Room& room) {
  const rooms::Battle& battle = *room.battle;
  const std::array undos{battle.sides[0].undos, battle.sides[1].undos};
  progress_fields(head) = std::tuple(room.epoch, room.seq, undos, battle.plies.size());
}

BattleHead head_of(const rooms::Room& room) {
  const rooms::Battle& battle = *room.battle;
  BattleHead head{
      .id = battle.id,
      .room_id = room.id,
      .terms = room.terms,
      .host_id = room.host_id,
      .players = battle.players,
      .outcome = battle.outcome,
      .started_at = battle.started_at,
      .ended_at = battle.ended_at,
  };
  head.aborted_by_admin = battle.aborted_by_admin;
  head.sides_swapped = battle.outcome.over() && battle.game->sides_swapped();
  head.fixture = room.fixture;
  note_progress(head, room);
  return head;
}

BattleRecord record_of(const rooms::Room& room, std::size_t first_ply) {
  BattleRecord record{head_of(room), {}};
  const auto& plies = room.battle->plies;
  record.snapshots.resize(plies.size() - first_ply);
  rooms::CopyableGame game = room.battle->game;
  for (std::size_t ply = plies.size(); ply-- > first_ply; game->take_back()) {
    record.snapshots[ply - first_ply] = {plies[ply].recorded(), plies[ply].notation, game->fen(),
                                         plies[ply].clocks_ms};
  }
  return record;
}

rooms::Room room_of(const BattleRecord& record, Ms now_ms) {
  const BattleHead& head = record.head;
  if (record.snapshots.size() != head.plies) throw std::invalid_argument("some of its moves are missing");
  rooms::Room room{.id = head.room_id,
                   .epoch = head.epoch,
                   .seq = head.seq,
                   .status = rooms::Status::battle,
                   .terms = head.terms,
                   .host_id = head.host_id,
                   .changed_at = now_ms};
  rooms::Battle& battle = room.battle.emplace(head.id, head.players, head.terms);
  for (const Snapshot& snapshot : record.snapshots) battle.restore_ply(snapshot.move, snapshot.clocks_ms);
  battle.started_at = head.started_at;
  battle.turn_started_at = now_ms;
  if (head.fixture) {
    room.origin = rooms::Origin::tournament;
    room.fixture = head.fixture;
    room.terms.undo = false;
    battle.no_show_ms = head.fixture->no_show_ms;
  }
  for (const int seat : {0, 1}) {
    room.seats[seat] =
        rooms::Seat{.user = head.players[seat], .ready = true, .online = false, .absent_since = now_ms};
    battle.sides[seat].undos = head.undos[seat];
  }
  return room;
}

}  // namespace qiguan::archive
