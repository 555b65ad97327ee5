#include <fmt/core.h>

#include "server/protocol/game_fields.hpp"
#include "server/protocol/requests.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::protocol::requests {
namespace {

void write_position(JsonWriter& out, game::Game& game, const std::vector<std::string>& moves) {
  std::vector<game::MoveNames> names;
  for (const std::string& move : moves) {
    if (auto objection = game.objection(move)) {
      objection->message = fmt::format("Move {}, {}: {}", names.size() + 1, move, objection->message);
      throw rooms::illegal_move(std::move(*objection));
    }
    names.push_back(game.names(move));
    game.play(move);
  }
  out.field("fen", game.fen()).field("turn", game.turn()).field("check", game.in_check());
  out.field("legal", game.legal()).field("forbidden", game.forbidden());
  write_marks(out, game);
  write_outcome(out, game.outcome());
  out.field("notation", names | std::views::transform(&game::MoveNames::notation));
  out.field("wxf", names | std::views::transform(&game::MoveNames::wxf));
}

Task<> analyse(Call& call, std::unique_ptr<game::Game> game, std::vector<std::string> moves) {
  co_await call.hall.analyst.run([&] { write_position(call.reply, *game, moves); });
}

}  // namespace

Task<> position_get(Call& call, const Fields& fields) {
  Start start = read_start(fields);
  auto moves = read_moves(fields, start.kind);
  return analyse(call, std::move(start.game), std::move(moves));
}

}  // namespace qiguan::protocol::requests
