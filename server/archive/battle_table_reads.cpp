#include <algorithm>
#include <limits>

#include "server/archive/battle_table.hpp"
#include "server/archive/snapshot_table.hpp"
#include "server/base/bot.hpp"
#include "server/store/paging.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::archive {
namespace {

std::string select_heads(std::string_view from, std::string_view rest) {
  return std::string(
             "SELECT b.id, b.room_id, b.epoch, b.seq, b.game, b.rule, b.start_fen, b.total_ms, "
             "b.increment_ms, "
             "b.move_ms, b.byoyomi_ms, b.rated, b.private, b.host_id, "
             "b.player0_id, p0.id, p0.name, p0.avatar, p0.guest, b.player1_id, p1.id, "
             "p1.name, p1.avatar, p1.guest, b.undos0, b.undos1, b.plies, b.result, b.reason, b.started_at, "
             "b.ended_at, r.points0 IS NOT NULL, r.points0, r.change0, r.points1, r.change1, "
             "a.battle_id IS NOT NULL, COALESCE(o.swapped, 0), COALESCE(o.opening, '') FROM ")
      .append(from)
      .append(" LEFT JOIN users p0 ON p0.id = b.player0_id LEFT JOIN users p1 ON p1.id = b.player1_id ")
      .append("LEFT JOIN rating_changes r ON r.battle_id = b.id ")
      .append("LEFT JOIN admin_aborts a ON a.battle_id = b.id ")
      .append("LEFT JOIN battle_openings o ON o.battle_id = b.id ")
      .append(rest);
}

std::optional<std::array<RatingChange, 2>> read_ratings(store::Row& row) {
  const bool rated = row.number() != 0;
  const std::array changes{RatingChange{row.number(), row.number()},
                           RatingChange{row.number(), row.number()}};
  return rated ? std::optional(changes) : std::nullopt;
}

// A bot has no row among the users.
User read_player(store::Row& row) {
  const std::string seated_id = row.text();
  User user = read_user(row);
  return is_bot(seated_id) ? bot_with_id(seated_id) : std::move(user);
}

BattleHead read_head(store::Row& row) {
  BattleHead head{
      .id = row.text(),
      .room_id = row.text(),
      .epoch = row.number(),
      .seq = row.number(),
      .terms = Terms{row.text(), row.text(), row.text(),
                     TimeControl{row.number(), row.number(), row.number(), row.number()}, row.number() != 0,
                     row.number() != 0},
      .host_id = row.text(),
      .players = {read_player(row), read_player(row)},
      .undos = {static_cast<int>(row.number()), static_cast<int>(row.number())},
      .plies = static_cast<std::size_t>(row.number()),
      .outcome = {game::result_named(row.text()).value(), game::reason_named(row.text()).value()},
      .started_at = row.number(),
      .ended_at = row.number(),
      .ratings = read_ratings(row),
      .aborted_by_admin = row.number() != 0,
      .sides_swapped = row.number() != 0,
  };
  head.terms.opening = row.text();
  return head;
}

BattleRecord with_snapshots(store::Sql& sql, BattleHead head) {
  BattleRecord record{std::move(head), {}};
  if (record.head.plies > 0) record.snapshots = snapshots_of(sql, record.head.id);
  return record;
}

// Between the reading of its head and of its snapshots.
bool was_erased(store::Sql& sql, const BattleRecord& record) {
  return record.head.plies > 0 && record.snapshots.empty() &&
         sql.run("SELECT 1 FROM battles WHERE id = ?", {record.head.id}).empty();
}

std::string cursor_after(const BattleHead& head) {
  return store::cursor_of(head.ended_at, head.id);
}

}  // namespace

std::optional<BattleHead> find_battle_head(store::Sql& sql, const std::string& battle_id) {
  auto rows = sql.run(select_heads("battles b", "WHERE b.id = ?"), {battle_id});
  if (rows.empty()) return std::nullopt;
  return read_head(rows[0]);
}

std::optional<BattleRecord> find_battle(store::Sql& sql, const std::string& battle_id) {
  auto head = find_battle_head(sql, battle_id);
  if (!head) return std::nullopt;
  BattleRecord record = with_snapshots(sql, std::move(*head));
  if (was_erased(sql, record)) return std::nullopt;
  return record;
}

std::optional<rooms::Fixture> find_fixture(store::Sql& sql, const std::string& battle_id) {
  auto rows = sql.run(
      "SELECT tournament_id, round, board, no_show_ms, delay_ms FROM battle_fixtures WHERE battle_id = ?",
      {battle_id});
  if (rows.empty()) return std::nullopt;
  store::Row& row = rows[0];
  return rooms::Fixture{
      row.text(),  static_cast<int>(row.number()), static_cast<int>(row.number()), battle_id, row.number(),
      row.number()};
}

std::vector<BattleHead> running_battles(store::Sql& sql) {
  std::vector<BattleHead> heads;
  for (store::Row& row : sql.run(select_heads("battles b", "WHERE b.ended_at = 0")))
    heads.push_back(read_head(row));
  return heads;
}

std::vector<std::string> ended_battles_among(store::Sql& sql, const std::vector<std::string>& battle_ids) {
  std::vector<std::string> ended;
  const store::Values ids(battle_ids.begin(), battle_ids.end());
  for (store::Row& row : sql.run_for_tuples("SELECT id, ended_at FROM battles WHERE id IN (", 1, ")", ids)) {
    std::string id = row.text();
    if (row.number() != 0) ended.push_back(std::move(id));
  }
  return ended;
}

Page<BattleHead> battle_history(store::Sql& sql, const std::string& user_id, const Viewer& viewer,
                                const PageRequest& page) {
  const auto [before, before_id] = store::read_cursor(page.cursor, std::numeric_limits<Ms>::max());
  return store::page_of(
      sql.run(select_heads(
                  "history h" + store::paged_by(sql, "PRIMARY") + " JOIN battles b ON b.id = h.battle_id",
                  "WHERE h.user_id = ? AND h.ended_at <= ? AND (h.ended_at < ? OR h.battle_id < ?) "
                  "AND (b.private <= ? OR b.player0_id = ? OR b.player1_id = ?) "
                  "ORDER BY h.ended_at DESC, h.battle_id DESC LIMIT ?"),
              {user_id, before, before, before_id, std::int64_t{viewer.admin}, viewer.user_id, viewer.user_id,
               store::rows_for(page)}),
      page, read_head, cursor_after);
}

Page<BattleRecord> battles_between(store::Sql& sql, Ms from, Ms to, const std::string& game,
                                   const PageRequest& page) {
  const auto [after, after_id] = store::read_cursor(page.cursor, std::max<Ms>(from, 1));
  Page<BattleRecord> found = store::page_of(
      sql.run(select_heads("battles b" + store::paged_by(sql, "battles_by_game"),
                           "WHERE b.game = ? AND b.ended_at >= ? AND b.ended_at < ? "
                           "AND (b.ended_at > ? OR b.id > ?) ORDER BY b.ended_at, b.id LIMIT ?"),
              {game, after, to, after, after_id, store::rows_for(page)}),
      page, [&](store::Row& row) { return with_snapshots(sql, read_head(row)); },
      [](const BattleRecord& record) { return cursor_after(record.head); });
  std::erase_if(found.items, [&](const BattleRecord& record) { return was_erased(sql, record); });
  return found;
}

std::optional<std::string> shared_battle_id(store::Sql& sql, const std::string& code) {
  return store::only_text(sql.run("SELECT battle_id FROM shares WHERE code = ?", {code}));
}

}  // namespace qiguan::archive
