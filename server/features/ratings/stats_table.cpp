#include "server/features/ratings/stats_table.hpp"

#include <limits>

#include "server/store/paging.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::ratings {
namespace {

constexpr double kStoredUnit = 1e-6;
const std::string stats_columns =
    "rating, deviation, volatility, rated_at, wins, losses, draws, side_balance";

Stats read_stats(store::Row& row) {
  const auto real = [&] { return static_cast<double>(row.number()) * kStoredUnit; };
  return {{real(), real(), real()}, row.number(), row.number(), row.number(), row.number(), row.number()};
}

StatsMap select_stats(store::Sql& sql, const std::vector<std::string>& user_ids, const std::string& lock) {
  StatsMap found;
  const store::Values ids(user_ids.begin(), user_ids.end());
  for (store::Row& row : sql.run_for_tuples(
           "SELECT user_id, game, " + stats_columns + " FROM stats WHERE user_id IN (", 1, ")" + lock, ids)) {
    const StatsKey key{row.text(), row.text()};
    found[key] = read_stats(row);
  }
  return found;
}

// By game and points.
using CountChanges = std::map<std::pair<std::string, std::int64_t>, std::int64_t>;

void count_ranked(CountChanges& changes, const StatsMap& all, int sign) {
  for (const auto& [key, stats] : all) {
    if (stats.is_ranked()) changes[{key.second, stats.points()}] += sign;
  }
}

void update_point_counts(store::Sql& sql, const StatsMap& before, const StatsMap& after) {
  CountChanges changes;
  count_ranked(changes, before, -1);
  count_ranked(changes, after, +1);
  store::Values rows;
  for (const auto& [key, change] : changes) {
    if (change != 0) rows.insert(rows.end(), {key.first, key.second, change});
  }
  sql.run_for_tuples("INSERT INTO point_counts (game, points, users) VALUES ", 3,
                     sql.dialect() == store::Sql::Dialect::mysql
                         ? " ON DUPLICATE KEY UPDATE users = users + VALUES(users)"
                         : " ON CONFLICT (game, points) DO UPDATE SET users = users + excluded.users",
                     rows);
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
  for (auto& [key, stats] : stored) {
    const auto [rating, deviation, volatility] = stats.strength;
    stats.strength.rating = static_cast<double>(whole(rating)) * kStoredUnit;
    rows.insert(rows.end(),
                {key.first, key.second, stats.is_ranked() ? store::Value(stats.points()) : store::Value(),
                 whole(rating), whole(deviation), whole(volatility), stats.rated_at, stats.wins, stats.losses,
                 stats.draws, stats.side_balance});
  }
  sql.run_for_tuples("INSERT INTO stats (user_id, game, points, " + stats_columns + ") VALUES ", 11,
                     sql.or_update("user_id, game", {"points", "rating", "deviation", "volatility",
                                                     "rated_at", "wins", "losses", "draws", "side_balance"}),
                     rows);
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
}

std::int64_t rank_of(store::Sql& sql, const std::string& game, std::int64_t points) {
  return 1 + sql.run("SELECT CAST(SUM(users) AS SIGNED) FROM point_counts WHERE game = ? AND points > ?",
                     {game, points})
                 .at(0)
                 .number();
}

Page<Standing> leaderboard(store::Sql& sql, const std::string& game, const PageRequest& page) {
  const auto [points, after_id] = store::read_cursor(page.cursor, std::numeric_limits<std::int32_t>::max());
  // Two queries, so that the index finds the place at once even among thousands with equal points.
  const auto select = [&](const std::string& which) {
    return "SELECT id, name, avatar, guest, " + stats_columns + " FROM stats" +
           store::paged_by(sql, "stats_by_points") + " JOIN users ON id = user_id WHERE game = ? AND " +
           which + " ORDER BY points DESC, user_id DESC LIMIT ?";
  };
  auto rows = sql.run(select("points = ? AND user_id < ?"), {game, points, after_id, store::rows_for(page)});
  for (store::Row& row :
       sql.run(select("points < ?"), {game, points, store::rows_for(page) - std::ssize(rows)}))
    rows.push_back(std::move(row));

  Page<Standing> found = store::page_of(
      std::move(rows), page,
      [](store::Row& row) {
        return Standing{read_user(row), read_stats(row)};
      },
      [](const Standing& last) { return store::cursor_of(last.stats.points(), last.user.id); });
  // Only the first points of a page can have users on the page before. After those, it lists everyone.
  std::optional<std::int64_t> rank_less_index;
  for (std::int64_t i = 0; i < std::ssize(found.items); ++i) {
    Standing& standing = found.items[i];
    if (i > 0 && standing.stats.points() == found.items[i - 1].stats.points()) {
      standing.rank = found.items[i - 1].rank;
      continue;
    }
    standing.rank = rank_less_index ? *rank_less_index + i : rank_of(sql, game, standing.stats.points());
    if (i > 0) rank_less_index = *standing.rank - i;
  }
  return found;
}

}  // namespace qiguan::ratings
