#include "server/features/ratings/stats_table.hpp"

namespace qiguan::ratings {
namespace {

constexpr double kStoredUnit = 1e-6;
const std::string stats_columns =
    "rating, deviation, volatility, rated_at, wins, losses, draws, side_balance";

Stats read_stats(store::Row& row) {
  const auto real = [&] { return static_cast<double>(row.number()) * kStoredUnit; };
  Stats stats{{real(), real(), real()}, row.number(), row.number(), row.number(), row.number(), row.number(),
              row.number() != 0,        row.number(), row.number()};
  if (stats.strength.deviation <= kEstablishedDeviation) stats.established = true;  // by a node of 0.1.0
  return stats;
}

StatsMap select_stats(store::Sql& sql, const std::vector<std::string>& user_ids, const std::string& lock) {
  StatsMap found;
  const store::Values ids(user_ids.begin(), user_ids.end());
  for (store::Row& row : sql.run_for_tuples("SELECT user_id, game, " + stats_columns +
                                                ", established, days, provisional_wins FROM stats LEFT JOIN "
                                                "stats_guards USING (user_id, game) "
                                                "WHERE user_id IN (",
                                            1, ")" + lock, ids)) {
    const StatsKey key{row.text(), row.text()};
    found[key] = read_stats(row);
  }
  return found;
}

void count_ranked(CountChanges& changes, const StatsMap& all, int sign) {
  for (const auto& [key, stats] : all) {
    if (stats.is_rated()) changes[{key.second, stats.points()}] += sign;
  }
}

// Only nodes of 0.1.0 read these counts and the column `points`, in a rolling upgrade.
void update_point_counts(store::Sql& sql, const StatsMap& before, const StatsMap& after) {
  CountChanges changes;
  count_ranked(changes, before, -1);
  count_ranked(changes, after, +1);
  add_to_counts(sql, "point_counts", "points", changes);
}

}  // namespace

StatsMap find_stats(store::Sql& sql, const std::vector<std::string>& user_ids) {
  return select_stats(sql, user_ids, "");
}

StatsMap lock_stats(store::Sql& sql, const std::vector<std::string>& user_ids) {
  // The users' rows, since a first battle has none of its own yet.
  const store::Values ids(user_ids.begin(), user_ids.end());
  sql.run_for_tuples("SELECT 1 FROM users WHERE id IN (", 1, ")" + sql.for_update(), ids);
  return select_stats(sql, user_ids, sql.for_update());
}

void save_stats(store::Sql& sql, const StatsMap& before, const StatsMap& after) {
  const auto whole = [](double real) { return static_cast<std::int64_t>(std::llround(real / kStoredUnit)); };
  // Points are counted from the rating as it will be read back, which rounding may carry over a half.
  StatsMap stored = after;
  store::Values rows;
  store::Values guards;
  for (auto& [key, stats] : stored) {
    const auto [rating, deviation, volatility] = stats.strength;
    stats.strength.rating = static_cast<double>(whole(rating)) * kStoredUnit;
    rows.insert(rows.end(),
                {key.first, key.second, stats.is_rated() ? store::Value(stats.points()) : store::Value(),
                 whole(rating), whole(deviation), whole(volatility), stats.rated_at, stats.wins, stats.losses,
                 stats.draws, stats.side_balance});
    if (!stats.is_rated()) continue;
    guards.insert(guards.end(), {key.first, key.second, std::int64_t{stats.established}, stats.days,
                                 stats.provisional_wins});
  }
  sql.run_for_tuples("INSERT INTO stats (user_id, game, points, " + stats_columns + ") VALUES ", 11,
                     sql.or_update("user_id, game", {"points", "rating", "deviation", "volatility",
                                                     "rated_at", "wins", "losses", "draws", "side_balance"}),
                     rows);
  sql.run_for_tuples("INSERT INTO stats_guards (user_id, game, established, days, provisional_wins) VALUES ",
                     5, sql.or_update("user_id, game", {"established", "days", "provisional_wins"}), guards);
  update_point_counts(sql, before, stored);
}

void save_rating_changes(store::Sql& sql, const std::string& battle_id,
                         const std::array<archive::RatingChange, 2>& changes) {
  sql.run("INSERT INTO rating_changes (battle_id, points0, change0, points1, change1) VALUES (?, ?, ?, ?, ?)",
          {battle_id, changes[0].points, changes[0].change, changes[1].points, changes[1].change});
}

void erase_stats(store::Sql& sql, const std::string& user_id) {
  update_point_counts(sql, lock_stats(sql, {user_id}), {});
  sql.run("DELETE FROM stats WHERE user_id = ?", {user_id});
  sql.run("DELETE FROM stats_guards WHERE user_id = ?", {user_id});
}

std::int64_t rated_meetings_since(store::Sql& sql, const archive::BattleHead& battle, Ms since) {
  return sql
      .run(
          "SELECT COUNT(*) FROM history a "
          "JOIN history b ON b.user_id = ? AND b.ended_at = a.ended_at AND b.battle_id = a.battle_id "
          "JOIN rating_changes r ON r.battle_id = a.battle_id WHERE a.user_id = ? AND a.ended_at > ?",
          {battle.players[1].id, battle.players[0].id, since})
      .at(0)
      .number();
}

void add_to_counts(store::Sql& sql, const std::string& table, const std::string& column,
                   const CountChanges& changes) {
  store::Values rows;
  for (const auto& [key, change] : changes) {
    if (change != 0) rows.insert(rows.end(), {key.first, key.second, change});
  }
  sql.run_for_tuples("INSERT INTO " + table + " (game, " + column + ", users) VALUES ", 3,
                     sql.dialect() == store::Sql::Dialect::mysql
                         ? " ON DUPLICATE KEY UPDATE users = users + VALUES(users)"
                         : " ON CONFLICT (game, " + column + ") DO UPDATE SET users = users + excluded.users",
                     rows);
}

}  // namespace qiguan::ratings
