#include "server/engine/uci_parse.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include "common/game/text.hpp"
#include "common/xiangqi/iccs.hpp"
#include "server/engine/console.hpp"

namespace qiguan::engine {

std::vector<std::string> take_uci_moves(std::string_view& arguments) {
  std::vector<std::string> moves;
  for (std::string_view rest = arguments;; arguments = rest) {
    std::string move = take_keyword(rest);
    std::erase(move, '-');  // ICCS is also written H2-E2
    if (!xiangqi::parse_iccs(move)) return moves;
    moves.push_back(move);
  }
}

bots::Situation parse_uci_position(std::string_view arguments) {
  bots::Situation situation{.game = "xiangqi", .rule = "wxf", .play_on = true};
  const std::string form = take_keyword(arguments);
  for (std::string_view rest = arguments; !game::take_field(rest).empty(); arguments = rest) {
    std::string_view ahead = arguments;
    if (take_keyword(ahead) == "moves") break;
    situation.start += arguments.substr(0, arguments.size() - rest.size());
  }
  if (form != (situation.start.empty() ? "startpos" : "fen")) {
    throw std::invalid_argument(
        "position needs 'startpos' or 'fen' and a FEN, then perhaps 'moves' and moves.");
  }
  game::take_field(arguments);
  situation.moves = take_uci_moves(arguments);
  // Whatever is left is no move, and validation says which.
  if (const std::string rest = take_keyword(arguments); !rest.empty()) situation.moves.push_back(rest);
  bots::validate(situation);
  return situation;
}

GoOrder parse_uci_go(std::string_view arguments, bool red_to_move, std::int64_t ucci_unit_ms) {
  GoOrder order;
  std::optional<std::int64_t> left_ms;
  std::int64_t increment_ms = 0;
  std::int64_t moves_to_go = 0;
  bool limited = false;
  for (std::string word; !(word = take_keyword(arguments)).empty();) {
    const auto number = [&](std::int64_t least) {
      limited = true;
      return number_within(game::take_field(arguments), least, kLongestTimeMs, word);
    };
    // A clock that has run out may be sent as negative.
    const auto time = [&] { return std::max<std::int64_t>(number(-kLongestTimeMs), 0); };
    std::string_view ahead = arguments;
    if (word == "infinite" || (word == "depth" && take_keyword(ahead) == "infinite")) {
      order.infinite = true;
      arguments = ahead;
    } else if (word == "ponder") {
      order.ponder = true;
    } else if (word == "depth") {
      order.budget.depth = static_cast<int>(std::min<std::int64_t>(number(0), bots::kMaxDepth));
    } else if (word == "searchmoves") {
      order.budget.considers = [moves = take_uci_moves(arguments)](const std::string& move) {
        return std::ranges::count(moves, move) > 0;
      };
    } else if (word == "mate") {
      order.budget.depth = static_cast<int>(std::min<std::int64_t>(4 * number(1), bots::kMaxDepth));
    } else if (word == "nodes") {
      order.budget.nodes = number(0);
    } else if (word == "movetime") {
      order.time.stop_at_ms = time();
    } else if (word == "movestogo") {
      moves_to_go = number(0);
    } else if (word == "time" || word == (red_to_move ? "wtime" : "btime")) {
      left_ms = time() * (word == "time" ? ucci_unit_ms : 1);
    } else if (word == "increment" || word == (red_to_move ? "winc" : "binc")) {
      increment_ms = time() * (word == "increment" ? ucci_unit_ms : 1);
    } else if (word == "wtime" || word == "btime" || word == "winc" || word == "binc" || word == "opptime" ||
               word == "oppincrement" || word == "oppmovestogo") {
      number_within(game::take_field(arguments), -kLongestTimeMs, kLongestTimeMs, word);
    }
    // Any other word is skipped, as UCI asks. So is UCCI's `draw`, an offer which a plain move declines.
  }
  if (left_ms) {
    const TimePlan share = share_of_clock(*left_ms, increment_ms, moves_to_go);
    order.time = {share.deepen_until_ms, std::min(share.stop_at_ms, order.time.stop_at_ms)};
  }
  order.infinite |= !limited && !order.ponder;
  return order;
}

}  // namespace qiguan::engine
