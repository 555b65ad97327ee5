#pragma once

#include "server/features/clubs/module.hpp"
#include "server/features/computer/module.hpp"
#include "server/features/library/module.hpp"
#include "server/features/puzzles/judges.hpp"
#include "server/features/puzzles/puzzle_id.hpp"

namespace qiguan::puzzles {

// Puzzles: the stock with its ways of practice, retrying one's mistakes, and coaches' sets as homework.
class Module {
 public:
  Module(Loop& loop, const Clock& clock, store::Database& database, const words::WordList& words,
         library::Module& library, computer::Module& computer, clubs::Module& clubs)
      : clock_(clock),
        database_(database),
        words_(words),
        uploads_(library.games().uploads()),
        advisor_(computer.advisor()),
        guard_(computer.guard()),
        subjects_(computer.subjects()),
        clubs_(clubs.clubs),
        judges_(loop) {}

  void install(Registry& registry);

 private:
  void install_solving_routes(Registry& registry);
  void install_stock_routes(Registry& registry);
  void install_retry_routes(Registry& registry);
  void install_set_routes(Registry& registry);
  void install_file_routes(Registry& registry);
  void install_homework_routes(Registry& registry);

  const Clock& clock_;
  store::Database& database_;
  const words::WordList& words_;
  library::Uploads& uploads_;
  computer::Advisor& advisor_;
  computer::BattleGuard& guard_;
  computer::Subjects& subjects_;
  clubs::Clubs& clubs_;
  Judges judges_;
};

// From `game`, which must have puzzles.
std::string read_puzzle_game(const Fields& fields);
// From `puzzle_id`. A text that is no id gives one that no puzzle has.
PuzzleId read_puzzle_id(const Fields& fields);

}  // namespace qiguan::puzzles
