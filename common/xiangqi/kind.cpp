#include "common/xiangqi/kind.hpp"

#include <memory>
#include <string_view>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/fen_spelling.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/xiangqi_game.hpp"

namespace qiguan::xiangqi {

game::Kind game_kind() {
  return {.name = "xiangqi",
          .rules = {"wxf-refuse", "wxf"},
          .standard_fen = kStandardFen,
          .is_move = [](std::string_view text) { return parse_iccs(text).has_value(); },
          .start = [](std::string_view rule, std::string_view fen) -> std::unique_ptr<game::Game> {
            return std::make_unique<XiangqiGame>(rule_named(rule), parse_fen(plain_fen(fen)));
          }};
}

}  // namespace qiguan::xiangqi
