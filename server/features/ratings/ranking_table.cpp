#include "server/features/ratings/ranking_table.hpp"

#include <algorithm>
#include <limits>

#include "server/base/declared_bot.hpp"
#include "server/features/accounts/user_table.hpp"
#include "server/store/paging.hpp"

namespace qiguan::ratings {
namespace {

constexpr std::int64_t kEstablishedKey = 100'000;
constexpr std::int64_t kRerankedAtOnce = 100;  // short transactions, since the archive waits for each

std::int64_t sort_key_of(const Stats& stats) {
  return stats.points() + (stats.established ? kEstablishedKey : 0);
}

std::int64_t rank_at(store::Sql& sql, const std::string& game, std::int64_t sort_key) {
  return 1 + sql.run("SELECT CAST(SUM(users) AS SIGNED) FROM ranking_counts WHERE game = ? AND sort_key > ?",
                     {game, sort_key})
                 .at(0)
                 .number();
}

std::vector<std::string> unbarred_by(store::Sql& sql, Ms now_ms) {
  return store::first_column(sql.run(
      "SELECT user_id FROM rankings WHERE barred_until BETWEEN 1 AND ? LIMIT ?", {now_ms, kRerankedAtOnce}));
}

struct RankingEntry {
  std::int64_t sort_key = 0;
  std::string user_id;
};

Page<RankingEntry> ranking_entries(store::Sql& sql, const std::string& game, const PageRequest& page) {
  const auto [key, after_id] = store::read_cursor(page.cursor, std::numeric_limits<std::int32_t>::max());
  // Two queries, so that the index finds the place at once even among thousands with equal points.
  const auto select = [&](const std::string& which) {
    return "SELECT sort_key, user_id FROM rankings" + store::paged_by(sql, "rankings_in_order") +
           " WHERE game = ? AND " + which + " ORDER BY sort_key DESC, user_id DESC LIMIT ?";
  };
  auto rows = sql.run(select("sort_key = ? AND user_id < ?"), {game, key, after_id, store::rows_for(page)});
  for (store::Row& row :
       sql.run(select("sort_key < ?"), {game, key, store::rows_for(page) - std::ssize(rows)}))
    rows.push_back(std::move(row));
  return store::page_of(
      std::move(rows), page,
      [](store::Row& row) {
        return RankingEntry{row.number(), row.text()};
      },
      [](const RankingEntry& last) { return store::cursor_of(last.sort_key, last.user_id); });
}

}  // namespace

std::map<std::string, Ms> barred_until(store::Sql& sql, const std::vector<std::string>& user_ids, Ms now_ms) {
  std::map<std::string, Ms> barred;
  const store::Values ids(user_ids.begin(), user_ids.end());
  for (store::Row& row : sql.run_for_tuples("SELECT banned_until, user_id FROM accounts WHERE user_id IN (",
                                            1, ")" + sql.for_update(), ids)) {
    if (const Ms until = row.number(); until > now_ms) barred[row.text()] = until;
  }
  for (const auto& [user_id, user] : accounts::find_users(sql, user_ids)) {
    if (is_declared_bot(user)) barred[user_id] = std::numeric_limits<Ms>::max();
  }
  return barred;
}

void rerank(store::Sql& sql, const std::vector<std::string>& user_ids, Ms now_ms) {
  const StatsMap all = lock_stats(sql, user_ids);
  const std::map<std::string, Ms> barred = barred_until(sql, user_ids, now_ms);
  CountChanges changes;
  const store::Values ids(user_ids.begin(), user_ids.end());
  for (store::Row& row :
       sql.run_for_tuples("SELECT user_id, game, sort_key, barred_until FROM rankings WHERE user_id IN (", 1,
                          ")" + sql.for_update(), ids)) {
    const StatsKey key{row.text(), row.text()};
    const std::int64_t sort_key = row.number();
    if (row.number() == 0) --changes[{key.second, sort_key}];
    if (!all.contains(key))
      sql.run("DELETE FROM rankings WHERE user_id = ? AND game = ?", {key.first, key.second});
  }

  store::Values rows;
  for (const auto& [key, stats] : all) {
    if (!stats.is_rated()) continue;
    const auto& [user_id, game] = key;
    if (const auto bar = barred.find(user_id); bar != barred.end()) {
      rows.insert(rows.end(), {user_id, game, store::Value(), bar->second});
    } else {
      rows.insert(rows.end(), {user_id, game, sort_key_of(stats), Ms{0}});
      ++changes[{game, sort_key_of(stats)}];
    }
  }
  sql.run_for_tuples("INSERT INTO rankings (user_id, game, sort_key, barred_until) VALUES ", 4,
                     sql.or_update("user_id, game", {"sort_key", "barred_until"}), rows);
  add_to_counts(sql, "ranking_counts", "sort_key", changes);
}

bool has_ended_bars(store::Sql& sql, Ms now_ms) {
  return !unbarred_by(sql, now_ms).empty();
}

void rerank_some_unbarred(store::Sql& sql, Ms now_ms) {
  std::vector<std::string> user_ids = unbarred_by(sql, now_ms);
  std::ranges::sort(user_ids);
  user_ids.erase(std::unique(user_ids.begin(), user_ids.end()), user_ids.end());
  rerank(sql, user_ids, now_ms);
}

bool is_rebuild_pending(store::Sql& sql) {
  return !sql.run("SELECT 1 FROM ranking_rebuild").empty();
}

void rebuild_some(store::Sql& sql, Ms now_ms) {
  const auto after_id = store::only_text(sql.run("SELECT after_id FROM ranking_rebuild" + sql.for_update()));
  if (!after_id) return;
  const std::vector<std::string> user_ids = store::first_column(
      sql.run("SELECT id FROM users WHERE id > ? ORDER BY id LIMIT ?", {*after_id, kRerankedAtOnce}));
  if (user_ids.empty()) {
    sql.run("DELETE FROM ranking_rebuild");
    return;
  }
  rerank(sql, user_ids, now_ms);
  sql.run("UPDATE ranking_rebuild SET after_id = ?", {user_ids.back()});
}

std::int64_t rank_of(store::Sql& sql, const std::string& game, const Stats& stats) {
  return rank_at(sql, game, sort_key_of(stats));
}

Page<Standing> leaderboard(store::Sql& sql, const std::string& game, const PageRequest& page) {
  const auto [entries, next_cursor] = ranking_entries(sql, game, page);
  std::vector<std::string> user_ids;
  user_ids.reserve(entries.size());
  for (const RankingEntry& entry : entries) user_ids.push_back(entry.user_id);
  const StatsMap stats = find_stats(sql, user_ids);
  const std::map<std::string, User> users = accounts::find_users(sql, user_ids);

  Page<Standing> found{{}, next_cursor};
  // Only the first key of a page can have users on the page before. After those, it lists everyone.
  std::optional<std::int64_t> rank_less_index;
  std::int64_t rank = 0;
  for (std::int64_t i = 0; i < std::ssize(entries); ++i) {
    const auto& [sort_key, user_id] = entries[i];
    if (i == 0 || sort_key != entries[i - 1].sort_key) {
      rank = rank_less_index ? *rank_less_index + i : rank_at(sql, game, sort_key);
      if (i > 0) rank_less_index = rank - i;
    }
    const auto own = stats.find({user_id, game});
    if (own != stats.end() && users.contains(user_id))  // else just deleted
      found.items.push_back({users.at(user_id), own->second, rank});
  }
  return found;
}

std::vector<std::string> established_near(store::Sql& sql, const std::string& game, std::int64_t points,
                                          std::int64_t reach, std::int64_t each_way) {
  const std::int64_t key = points + kEstablishedKey;
  const auto select = [&](std::int64_t least, std::int64_t most, const std::string& direction) {
    return store::first_column(sql.run(
        "SELECT user_id FROM rankings" + store::paged_by(sql, "rankings_in_order") +
            " WHERE game = ? AND sort_key BETWEEN ? AND ? ORDER BY sort_key " + direction + " LIMIT ?",
        {game, least, most, each_way}));
  };
  std::vector<std::string> user_ids = select(key, key + reach, "ASC");
  for (std::string& user_id : select(key - reach, key - 1, "DESC")) user_ids.push_back(std::move(user_id));
  return user_ids;
}

}  // namespace qiguan::ratings
