#include <charconv>
#include <limits>

#include "server/store/battle_table.hpp"
#include "server/store/user_table.hpp"

namespace qiguan::store {
namespace {

std::string select_heads(std::string_view from, std::string_view rest) {
  return std::string(
             "SELECT b.id, b.room_id, b.epoch, b.seq, b.game, b.rule, b.start_fen, b.total_ms, "
             "b.increment_ms, "
             "b.move_ms, b.byoyomi_ms, b.rated, b.private, b.host_id, p0.id, p0.name, p0.avatar, p0.guest, "
             "p1.id, "
             "p1.name, p1.avatar, p1.guest, b.undos0, b.undos1, b.plies, b.result, b.reason, b.started_at, "
             "b.ended_at FROM ")
      .append(from)
      .append(" LEFT JOIN users p0 ON p0.id = b.player0_id LEFT JOIN users p1 ON p1.id = b.player1_id ")
      .append(rest);
}

BattleHead read_head(Row& row) {
  return {
      .id = row.text(),
      .room_id = row.text(),
      .epoch = row.number(),
      .seq = row.number(),
      .terms = {row.text(), row.text(), row.text(),
                TimeControl{row.number(), row.number(), row.number(), row.number()}, row.number() != 0,
                row.number() != 0},
      .host_id = row.text(),
      .players = {read_user(row), read_user(row)},
      .undos = {static_cast<int>(row.number()), static_cast<int>(row.number())},
      .plies = static_cast<std::size_t>(row.number()),
      .outcome = {game::result_named(row.text()).value(), game::reason_named(row.text()).value()},
      .started_at = row.number(),
      .ended_at = row.number(),
  };
}

BattleRecord with_snapshots(Sql& sql, BattleHead head) {
  BattleRecord record{std::move(head), {}};
  for (Row& row :
       sql.run("SELECT move, notation, fen, clock0_ms, clock1_ms FROM snapshots WHERE battle_id = ? "
               "ORDER BY ply",
               {record.head.id})) {
    record.snapshots.push_back({row.text(), row.text(), row.text(), {row.number(), row.number()}});
  }
  return record;
}

// A history cursor is ENDED_AT.BATTLE_ID of the last battle on the page before.
std::pair<Ms, std::string> read_cursor(const std::string& cursor) {
  if (cursor.empty()) return {std::numeric_limits<Ms>::max(), ""};
  Ms ended_at = 0;
  const auto [dot, error] = std::from_chars(cursor.data(), cursor.data() + cursor.size(), ended_at);
  if (error != std::errc() || *dot != '.')
    throw Refusal(Code::bad_request, "That is no cursor of this list.");
  return {ended_at, dot + 1};
}

}  // namespace

std::optional<BattleHead> find_battle_head(Sql& sql, const std::string& battle_id) {
  auto rows = sql.run(select_heads("battles b", "WHERE b.id = ?"), {battle_id});
  if (rows.empty()) return std::nullopt;
  return read_head(rows[0]);
}

std::optional<BattleRecord> find_battle(Sql& sql, const std::string& battle_id) {
  auto head = find_battle_head(sql, battle_id);
  if (!head) return std::nullopt;
  return with_snapshots(sql, std::move(*head));
}

std::vector<BattleRecord> running_battles(Sql& sql) {
  std::vector<BattleRecord> records;
  for (Row& row : sql.run(select_heads("battles b", "WHERE b.ended_at = 0"))) {
    records.push_back(with_snapshots(sql, read_head(row)));
  }
  return records;
}

std::vector<std::string> ended_battles_among(Sql& sql, const std::vector<std::string>& battle_ids) {
  std::vector<std::string> ended;
  const Values ids(battle_ids.begin(), battle_ids.end());
  for (Row& row : sql.run_for_tuples("SELECT id, ended_at FROM battles WHERE id IN (", 1, ")", ids)) {
    std::string id = row.text();
    if (row.number() != 0) ended.push_back(std::move(id));
  }
  return ended;
}

Page<BattleHead> battle_history(Sql& sql, const std::string& user_id, const std::string& viewer_id,
                                const PageRequest& page) {
  const auto [before, before_id] = read_cursor(page.cursor);
  Page<BattleHead> found;
  for (Row& row :
       sql.run(select_heads("history h JOIN battles b ON b.id = h.battle_id",
                            "WHERE h.user_id = ? AND h.ended_at <= ? AND (h.ended_at < ? OR h.battle_id < ?) "
                            "AND (b.private = 0 OR b.player0_id = ? OR b.player1_id = ?) "
                            "ORDER BY h.ended_at DESC, h.battle_id DESC LIMIT ?"),
               {user_id, before, before, before_id, viewer_id, viewer_id,
                static_cast<std::int64_t>(page.limit + 1)})) {
    found.items.push_back(read_head(row));
  }
  if (found.items.size() > page.limit) {
    found.items.pop_back();
    found.next_cursor = std::to_string(found.items.back().ended_at) + '.' + found.items.back().id;
  }
  return found;
}

std::optional<std::string> shared_battle_id(Sql& sql, const std::string& code) {
  auto rows = sql.run("SELECT battle_id FROM shares WHERE code = ?", {code});
  if (rows.empty()) return std::nullopt;
  return rows[0].text();
}

}  // namespace qiguan::store
