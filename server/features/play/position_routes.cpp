#include <fmt/core.h>

#include "server/features/play/module.hpp"
#include "server/rooms/decide.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::play {
namespace {

struct GetPosition {
  std::unique_ptr<game::Game> game;
  std::vector<std::string> moves;
};

GetPosition parse_position(const Fields& fields) {
  rpc::Start start = rpc::read_start(fields);
  return {std::move(start.game), rpc::read_moves(fields, start.kind)};
}

void write_position(JsonWriter& out, game::Game& game, const std::vector<std::string>& moves) {
  std::vector<game::MoveNames> names;
  for (const std::string& move : moves) {
    if (auto objection = game.objection_to_recorded(move)) {
      objection->message = fmt::format("Move {}, {}: {}", names.size() + 1, move, objection->message);
      throw rooms::illegal_move(std::move(*objection));
    }
    names.push_back(game.names(move));
    game.play(move);
  }
  out.field("fen", game.fen()).field("turn", game.turn()).field("check", game.in_check());
  out.field("legal", game.legal()).field("forbidden", game.forbidden());
  write_marks(out, game);
  rpc::write_outcome(out, game.outcome());
  out.field("notation", names | std::views::transform(&game::MoveNames::notation));
  out.field("wxf", names | std::views::transform(&game::MoveNames::wxf));
}

Task<> show_position(Worker& analyst, Caller&, const GetPosition& request, JsonWriter& reply) {
  co_await analyst.run([&] { write_position(reply, *request.game, request.moves); });
}

}  // namespace

void Module::install_position_routes(Registry& registry) {
  registry.route({"position.get", Access::user, Order::concurrent}, parse_position, show_position, analyst_);
}

}  // namespace qiguan::play
