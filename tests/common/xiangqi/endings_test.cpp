#include <catch2/catch.hpp>

#include "common/xiangqi/kind.hpp"
#include "tests/common/game/support.hpp"

namespace qiguan::xiangqi {

using namespace testing;

TEST_CASE("a game ends by mate, stalemate, lack of attackers or the no-capture limit") {
  const auto [fen, moves, outcome] = GENERATE(table<std::string, std::string, std::string>({
      {"3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0d0", "1-0 checkmate"},
      {"3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0a8", "1-0 stalemate"},
      {"3k5/R8/9/9/9/9/9/9/9/4K4 b", "", "1-0 stalemate"},
      {"3k5/9/9/9/9/9/9/9/4p4/2B1K4 w", "", "* none"},
      {"3k5/9/9/9/9/9/9/9/4p4/2B1K4 w", "e0e1", "1/2-1/2 insufficient_material"},
      {"3k5/9/9/p8/9/P8/9/9/9/4K4 w - - 98 60", "a4a5", "* none"},
      {"3k5/9/9/p8/9/P8/9/9/9/4K4 w - - 98 60", "a4a5 d9d8", "1/2-1/2 no_capture_limit"},
      {"3k5/9/9/p8/9/P8/9/9/9/4K4 w - - 98 60", "a4a5 a6a5", "* none"},
      {"3k5/9/9/9/9/9/9/9/9/R3K4 w - - 99 60", "a0d0", "1-0 checkmate"},
  }));
  INFO(fen << " " << moves);
  const auto game = game_kind().start(GENERATE("wxf", "wxf-refuse"), fen);
  play_all(*game, split(moves));
  CHECK(outcome_of(*game) == outcome);
  CHECK(game->legal().empty() == game->outcome().over());
  if (outcome.ends_with("mate")) CHECK(game->in_check() == outcome.ends_with("checkmate"));
}

}  // namespace qiguan::xiangqi
