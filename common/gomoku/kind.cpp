#include "common/gomoku/kind.hpp"

#include <memory>
#include <string_view>

#include "common/gomoku/fen.hpp"
#include "common/gomoku/opening_game.hpp"
#include "common/gomoku/plain_game.hpp"

namespace qiguan::gomoku {

game::Kind game_kind() {
  return {.name = "gomoku",
          .rules = {"freestyle", "standard", "renju"},
          .standard_fen = kStandardFen,
          .is_move = [](std::string_view text) { return parse_point(text).has_value(); },
          .start = [](std::string_view rule, std::string_view fen) -> std::unique_ptr<game::Game> {
            return std::make_unique<PlainGame>(rule_named(rule), parse_fen(fen));
          },
          .openings = openings()};
}

}  // namespace qiguan::gomoku
