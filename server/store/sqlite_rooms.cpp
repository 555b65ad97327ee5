#include "server/store/sqlite_rooms.hpp"

namespace qiguan::store {
namespace {

void erase_room(Sql& sql, const std::string& id) {
  sql.run("DELETE FROM rooms WHERE id = ?", {id});
  sql.run("DELETE FROM room_log WHERE room_id = ?", {id});
  sql.run("DELETE FROM seats WHERE room_id = ?", {id});
  sql.run("DELETE FROM listings WHERE room_id = ?", {id});
}

WriteResult write_checkpoint(Sql& sql, const RoomWrite& write, const Checkpoint& room) {
  const std::string& id = write.room_id;
  for (const std::string& user : room.newcomers) {
    if (!sql.run("SELECT 1 FROM seats WHERE user_id = ? AND room_id <> ?", {user, id}).empty())
      return WriteResult::seat_taken;
  }
  erase_room(sql, id);
  sql.run("INSERT INTO rooms (id, epoch, seq, node, state) VALUES (?, ?, ?, ?, ?)",
          {id, write.epoch, write.seq, room.node, room.state});
  for (const Listing& listing : room.listings) {
    sql.run("REPLACE INTO listings (list, entry, room_id) VALUES (?, ?, ?)",
            {listing.list, listing.entry, id});
  }
  for (const std::string& user : room.seated) {
    sql.run("REPLACE INTO seats (user_id, room_id) VALUES (?, ?)", {user, id});
  }
  if (!room.ended_battle_id.empty()) {
    sql.run("REPLACE INTO backlog (battle_id, state) VALUES (?, ?)", {room.ended_battle_id, room.state});
  }
  return WriteResult::stored;
}

}  // namespace

WriteResult write_room(Sql& sql, const RoomWrite& write) {
  auto rows = sql.run(
      "SELECT epoch, COALESCE((SELECT MAX(seq) FROM room_log WHERE room_id = id), seq) FROM rooms WHERE id = "
      "?",
      {write.room_id});
  const std::int64_t epoch = rows.empty() ? -1 : rows[0].number();
  const std::int64_t seq = rows.empty() ? -1 : rows[0].number();
  if (epoch > write.epoch) return WriteResult::fenced;
  if (epoch == write.epoch && seq > write.seq) return WriteResult::stored;

  if (const auto* checkpoint = std::get_if<Checkpoint>(&write.change)) {
    return write_checkpoint(sql, write, *checkpoint);
  }
  if (const auto* entry = std::get_if<LogEntry>(&write.change)) {
    if (epoch < write.epoch || seq < write.seq - 1) return WriteResult::behind;
    if (seq == write.seq) return WriteResult::stored;
    sql.run("INSERT INTO room_log (room_id, seq, entry) VALUES (?, ?, ?)",
            {write.room_id, write.seq, entry->text});
  } else {
    erase_room(sql, write.room_id);
  }
  return WriteResult::stored;
}

}  // namespace qiguan::store
