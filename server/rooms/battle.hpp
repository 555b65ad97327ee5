#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/outcome.hpp"
#include "server/base/bot.hpp"
#include "server/base/terms.hpp"
#include "server/base/user.hpp"
#include "server/rooms/copyable_game.hpp"

namespace qiguan::rooms {

inline constexpr int kMaxUndos = 3;

enum class OfferKind : std::uint8_t { undo = 0, draw = 1 };

constexpr std::string_view name_of(OfferKind kind) {
  return kind == OfferKind::undo ? "undo" : "draw";
}

struct Offer {
  std::string id;
  OfferKind kind = OfferKind::draw;
  int seat = 0;
};

struct Ply {
  std::string move;
  std::string notation;
  std::array<Ms, 2> clocks_ms{};  // after the move
  game::Uncovered uncovered;
  int seat = 0;  // of its mover

  // It may hold a secret of the mover's, so it is for the stores alone while the battle runs.
  std::string recorded() const { return move + uncovered.letters(); }
};

// What a battle counts for each player beside the clock.
struct Side {
  int undos = 0;
  Ms lag_ms = 0;        // as measured at the player's last move
  Ms lag_spent_ms = 0;  // of the quota for refunds
  std::optional<Ms> offer_failed_at;
};

struct Battle {
  Battle(std::string battle_id, std::array<User, 2> users, const Terms& terms)
      : id(std::move(battle_id)),
        players(std::move(users)),
        game(terms),
        clocks_ms{terms.clock.total_ms, terms.clock.total_ms} {}

  std::string id;
  std::array<User, 2> players;
  CopyableGame game;
  std::vector<Ply> plies;
  std::array<Ms, 2> clocks_ms;  // at the start of this turn, or at the end
  std::array<Side, 2> sides;
  std::optional<Offer> offer;
  game::Outcome outcome;
  bool aborted_by_admin = false;
  std::int64_t offered_seq = 0;  // of the latest offer, open or not
  std::int64_t rewound_seq = 0;  // of the start or the latest undo; a request made before it is stale
  Ms started_at = 0;
  Ms turn_started_at = 0;
  Ms ended_at = 0;
  // The rest is for tournaments.
  Ms no_show_ms = 0;  // takes the place of the limit for a move, until the seat has moved
  Ms added_ms = 0;    // to this turn's limit
  std::optional<Ms> paused_at;

  bool has_bot() const { return is_bot(players[0]) || is_bot(players[1]); }
  int turn() const { return game->turn(); }
  int mover_of(std::size_t ply) const { return plies[ply].seat; }
  bool has_moved(int seat) const;
  // Whether the seat in turn forfeits unless it moves in time.
  bool awaits_first_move() const { return no_show_ms > 0 && !has_moved(turn()); }

  // Needs a legal move, in its recorded form.
  void add_ply(const std::string& move, std::array<Ms, 2> clocks_after_ms);
  // For a move that was read from a store. Throws std::invalid_argument if it is not legal.
  void restore_ply(const std::string& move, std::array<Ms, 2> clocks_after_ms);
};

}  // namespace qiguan::rooms
