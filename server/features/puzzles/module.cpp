#include "server/features/puzzles/module.hpp"

#include "common/text/strings.hpp"
#include "server/features/puzzles/attempt_table.hpp"
#include "server/features/puzzles/set_table.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::puzzles {

void Module::install(Registry& registry) {
  install_solving_routes(registry);
  install_stock_routes(registry);
  install_retry_routes(registry);
  install_set_routes(registry);
  install_file_routes(registry);
  install_homework_routes(registry);
  clubs_.on_closed(erase_homework_of);
  registry.on_guest_merged(merge_progress);
  registry.on_account_erased(erase_progress);
  registry.on_account_erased(erase_puzzles_of);
  registry.export_with_account({"puzzle_ratings",
                                {"game", "rating AS rating_thousandths", "tried", "solved"},
                                "FROM puzzle_ratings WHERE user_id = ? ORDER BY game"});
  registry.export_with_account({"puzzle_attempts",
                                {"collection", "number", "mistakes", "hint_step", "solved", "wrong_moves"},
                                "FROM puzzle_attempts WHERE user_id = ? ORDER BY collection, number"});
  registry.export_with_account(
      {"puzzle_sets",
       {"id", "name", "number", "title", "puzzle"},
       "FROM puzzle_sets LEFT JOIN made_puzzles ON collection = id WHERE owner_id = ? "
       "ORDER BY id, number"});
}

std::string read_puzzle_game(const Fields& fields) {
  std::string game(rpc::read_game(fields).name);
  if (!has_puzzles(game)) throw fields.must_be("game", "xiangqi or gomoku");
  return game;
}

PuzzleId read_puzzle_id(const Fields& fields) {
  const std::string id = fields.text("puzzle_id");
  const std::size_t dash = id.rfind('-');
  if (dash == std::string::npos) return {};
  return {id.substr(0, dash), static_cast<std::int64_t>(text::whole_number(id.substr(dash + 1)).value_or(0))};
}

}  // namespace qiguan::puzzles
