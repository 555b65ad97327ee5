#include "server/store/sqlite_rooms.hpp"

#include "server/store/sqlite_nodes.hpp"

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
  sql.run("INSERT INTO rooms (id, epoch, seq, node, owner, generation, state) VALUES (?, ?, ?, ?, ?, ?, ?)",
          {id, write.epoch, write.seq, write.node, write.node, generation_of(sql, write.node), room.state});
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
  const auto* entry = std::get_if<LogEntry>(&write.change);
  const auto* checkpoint = std::get_if<Checkpoint>(&write.change);
  if (!entry && !is_current_member(sql, write.node)) return WriteResult::unknown;

  auto rows = sql.run(
      "SELECT epoch, COALESCE((SELECT MAX(seq) FROM room_log WHERE room_id = id), seq), owner FROM rooms "
      "WHERE id = ?",
      {write.room_id});
  if (!rows.empty()) {
    const std::int64_t epoch = rows[0].number();
    const std::int64_t seq = rows[0].number();
    const bool owned = rows[0].text() == write.node;
    const bool outranked = epoch > write.epoch || (checkpoint && checkpoint->exclusive && !owned);
    const bool own_erasure = owned && !entry && !checkpoint;
    if (epoch == write.epoch ? !owned : outranked && !own_erasure) return WriteResult::fenced;
    if (epoch == write.epoch && seq >= write.seq + (entry ? 0 : 1)) return WriteResult::stored;
    if (entry && epoch == write.epoch && seq == write.seq - 1) {
      sql.run("INSERT INTO room_log (room_id, seq, entry) VALUES (?, ?, ?)",
              {write.room_id, write.seq, entry->text});
      return WriteResult::stored;
    }
  }
  if (entry) return WriteResult::behind;
  if (checkpoint) return write_checkpoint(sql, write, *checkpoint);
  erase_room(sql, write.room_id);
  return WriteResult::stored;
}

std::vector<StoredRoom> adopt_rooms(Sql& sql, const std::string& node, Orphans kind, std::size_t limit,
                                    std::int64_t least_epoch) {
  if (!is_current_member(sql, node)) throw Unavailable("this node is not a member");
  const std::string generation = current_generation(sql);
  const std::vector<std::string> ids = first_column(
      sql.run("UPDATE rooms SET owner = ?, epoch = MAX(epoch + 1, ?) WHERE id IN "
              "(SELECT id FROM rooms WHERE owner IS NULL AND (generation = ?) = ? LIMIT ?) RETURNING id",
              {node, least_epoch, generation, std::int64_t{kind == Orphans::sound},
               static_cast<std::int64_t>(limit)}));
  return peek_rooms(sql, ids);
}

std::vector<StoredRoom> peek_rooms(Sql& sql, const std::vector<std::string>& room_ids) {
  const std::string generation = current_generation(sql);
  std::vector<StoredRoom> rooms;
  for (const std::string& id : room_ids) {
    for (Row& row :
         sql.run("SELECT epoch, node, alive_at, generation, state FROM rooms WHERE id = ?", {id})) {
      rooms.push_back(
          {id, row.number(), row.text(), row.number(), row.text() != generation, row.text(),
           first_column(sql.run("SELECT entry FROM room_log WHERE room_id = ? ORDER BY seq", {id}))});
    }
  }
  return rooms;
}

std::int64_t seq_of_room(Sql& sql, const std::string& room_id) {
  auto rows = sql.run(
      "SELECT COALESCE((SELECT MAX(seq) FROM room_log WHERE room_id = id), seq) FROM rooms WHERE id = ?",
      {room_id});
  return rows.empty() ? -1 : rows[0].number();
}

}  // namespace qiguan::store
