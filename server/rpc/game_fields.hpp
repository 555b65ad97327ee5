#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/game/game.hpp"
#include "server/base/terms.hpp"
#include "server/rpc/fields.hpp"

// The fields of requests that speak of games. These throw Refusal as Fields does.

namespace qiguan::rpc {

const game::Kind& read_game(const Fields& fields);

// From `clock?`.
TimeControl read_clock(const Fields& fields);

struct Start {
  const game::Kind& kind;
  std::string rule;
  std::unique_ptr<game::Game> game;
  std::string opening;
};

// From `game`, `rule?`, `opening?` and `fen?`. An opening brings its own rule, and the standard start.
Start read_start(const Fields& fields);

// From those, `clock?`, `rated?`, `private?`, `keep_sides?` and `undo?`. A special start is never rated.
Terms read_terms(const Fields& fields);

// A public table at the standard start, from `game`, `rule?`, `opening?`, `clock?` and `rated?`.
Terms read_standard_terms(const Fields& fields);

// From `chat` and `watch`.
GuestRights read_guest_rights(const Fields& fields);

// From `moves?`. They have the form of moves, but need not be legal.
std::vector<std::string> read_moves(const Fields& fields, const game::Kind& kind);

}  // namespace qiguan::rpc
