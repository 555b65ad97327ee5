#include "server/library/game_table.hpp"

namespace qiguan::library {
namespace {

constexpr const char* kSummaryColumns =
    "g.id, g.owner_id, g.private, g.added_at, g.game, g.player0, g.player1, g.title, g.event, g.played_on, "
    "g.result, g.plies";

Summary read_summary(store::Row& row) {
  return {.id = static_cast<GameId>(row.number()),
          .owner_id = row.text(),
          .is_private = row.number() != 0,
          .added_at = row.number(),
          .game = row.text(),
          .players = {row.text(), row.text()},
          .title = row.text(),
          .event = row.text(),
          .date = row.text(),
          .result = game::result_named(row.text()).value_or(game::Result::ongoing),
          .plies = static_cast<std::size_t>(row.number())};
}

}  // namespace

StoredGame load_game(store::Sql& sql, GameId id, const std::string& viewer_id) {
  static const std::string statement =
      std::string("SELECT ") + kSummaryColumns + ", g.record FROM library_games g WHERE g.id = ?";
  for (store::Row& row : sql.run(statement, {std::int64_t{id}})) {
    StoredGame game{read_summary(row), row.text()};
    if (game.summary.shows_to(viewer_id)) return game;
  }
  throw Refusal(Code::not_found, "The library has no such game.");
}

std::vector<Change> changes_after(store::Sql& sql, std::int64_t revision, std::int64_t limit) {
  // The limit is inside, or MySQL may join and sort every later change to give the first few.
  static const std::string statement =
      std::string("SELECT c.revision, c.game_id, ") + kSummaryColumns +
      ", g.start_fen, g.main_line FROM "
      "(SELECT revision, game_id FROM library_changes WHERE revision > ? ORDER BY revision LIMIT ?) c "
      "LEFT JOIN library_games g ON g.id = c.game_id ORDER BY c.revision";
  std::vector<Change> changes;
  for (store::Row& row : sql.run(statement, {revision, limit})) {
    Change& change = changes.emplace_back(Change{row.number(), static_cast<GameId>(row.number())});
    Outline outline{read_summary(row), row.text(), row.text()};
    if (outline.summary.id != 0) change.outline = std::move(outline);
  }
  return changes;
}

}  // namespace qiguan::library
