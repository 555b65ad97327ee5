#pragma once

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "server/archive/battle_table.hpp"
#include "server/rooms/room.hpp"

// Between a live room and the database's record of its battle.

namespace qiguan::archive {

BattleHead head_of(const rooms::Room& room);
// The fields that moves and undos change.
inline auto progress_fields(BattleHead& head) {
  return std::tie(head.epoch, head.seq, head.undos, head.plies);
}
void note_progress(BattleHead& head, const rooms::Room& room);
BattleRecord record_of(const rooms::Room& room, std::size_t first_ply = 0);

// The room of a running battle, with the turn starting afresh and no open offer. Throws std::invalid_argument
// if the record is no legal game.
rooms::Room room_of(const BattleRecord& record, Ms now_ms);

}  // namespace qiguan::archive
