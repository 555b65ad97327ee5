#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "server/features/computer/engine.hpp"
#include "server/rooms/room.hpp"

// How a bot conducts a battle. All of it follows from the room alone.

namespace qiguan::computer {

// What a bot has to do. While this stays equal, so does the position.
struct BotTurn {
  std::string bot_id;
  int seat = 0;
  std::int64_t rewound_seq = 0;
  std::size_t ply = 0;
  std::string offer_id;  // of a draw to answer; empty for a move to make
  int side = 0;          // its seat, unless the players have swapped

  bool operator==(const BotTurn&) const = default;
};

std::optional<BotTurn> bot_turn_in(const rooms::Room& room);

// From now.
struct Timing {
  Ms effort_ms = 0;
  Ms earliest_ms = 0;  // so that people can follow
  Ms latest_ms = 0;    // then any move is better than none
};

// These two need a running battle.
Timing timing_in(const rooms::Room& room, const Options& options, Ms now_ms);
// With no more than that seat knows.
bots::Situation situation_in(const rooms::Room& room, int seat);

// `score` is for the bot.
bool accepts_draw(int score, std::size_t plies);

}  // namespace qiguan::computer
