#include <fmt/core.h>

#include "server/features/library/game_table.hpp"

namespace qiguan::library {
namespace {

constexpr const char* kSummaryColumns =
    "g.id, g.owner_id, g.private, g.added_at, g.game, g.player0, g.player1, g.title, g.event, g.played_on, "
    "g.result, g.plies, g.bytes, b.private_seat, b.hidden";
constexpr const char* kWithBattle = " LEFT JOIN library_battles b ON b.game_id = g.id ";

Summary read_summary(store::Row& row) {
  Summary summary{.id = static_cast<GameId>(row.number()),
                  .owner_id = row.text(),
                  .is_private = row.number() != 0,
                  .added_at = row.number(),
                  .game = row.text(),
                  .players = {row.text(), row.text()},
                  .title = row.text(),
                  .event = row.text(),
                  .date = row.text(),
                  .result = game::result_named(row.text()).value_or(game::Result::ongoing),
                  .plies = static_cast<std::size_t>(row.number()),
                  .bytes = row.number()};
  const auto private_seat = static_cast<int>(row.number());
  if (row.number() != 0) summary.hidden_seat = private_seat;
  return summary;
}

StoredGame load_visible(store::Sql& sql, GameId id, const std::string& viewer_id, const char* text_column) {
  for (store::Row& row : sql.run(fmt::format("SELECT {}, {} FROM library_games g{}WHERE g.id = ?",
                                             kSummaryColumns, text_column, kWithBattle),
                                 {std::int64_t{id}})) {
    StoredGame game{read_summary(row), row.text()};
    if (game.summary.shows_to(viewer_id)) return game;
  }
  throw Refusal(Code::not_found, "The library has no such game.");
}

}  // namespace

StoredGame load_game(store::Sql& sql, GameId id, const std::string& viewer_id) {
  return load_visible(sql, id, viewer_id, "g.record");
}

Summary load_summary(store::Sql& sql, GameId id, const std::string& viewer_id) {
  return load_visible(sql, id, viewer_id, "''").summary;
}

std::optional<GameId> public_duplicate(store::Sql& sql, GameId id) {
  std::vector<store::Row> rows = sql.run(
      "SELECT b.id FROM library_games a JOIN library_games b ON b.fingerprint = a.fingerprint "
      "WHERE a.id = ? AND b.private = 0",
      {std::int64_t{id}});
  if (rows.empty()) return std::nullopt;
  return static_cast<GameId>(rows[0].number());
}

std::vector<Change> changes_after(store::Sql& sql, std::int64_t revision, std::int64_t limit) {
  // The limit is inside, or MySQL may join and sort every later change to give the first few.
  static const std::string statement =
      std::string("SELECT c.revision, c.game_id, ") + kSummaryColumns +
      ", g.start_fen, g.main_line FROM "
      "(SELECT revision, game_id FROM library_changes WHERE revision > ? ORDER BY revision LIMIT ?) c "
      "LEFT JOIN library_games g ON g.id = c.game_id" +
      kWithBattle + "ORDER BY c.revision";
  std::vector<Change> changes;
  for (store::Row& row : sql.run(statement, {revision, limit})) {
    Change& change = changes.emplace_back(Change{row.number(), static_cast<GameId>(row.number())});
    Outline outline{read_summary(row), row.text(), row.text()};
    if (outline.summary.id != 0) change.outline = std::move(outline);
  }
  return changes;
}

}  // namespace qiguan::library
