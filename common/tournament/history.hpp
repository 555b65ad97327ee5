#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace qiguan::tournament {

// A place in the order of seeds: 0 is the best. In a team league's tables it stands for a team.
using Player = std::size_t;

constexpr int kWinPoints = 2;
constexpr int kDrawPoints = 1;

enum class Result : std::uint8_t { pending, first_wins, second_wins, draw, both_lose };

// The names in messages and stores: "*", "1-0", "0-1", "1/2-1/2", "0-0".
std::string_view name_of(Result result);
std::optional<Result> result_named(std::string_view name);

int points_of(Result result, std::size_t seat);

struct Board {
  std::array<Player, 2> players{};  // by seat
  Result result = Result::pending;
  bool forfeit = false;  // still counts as a meeting, with its colours

  bool operator==(const Board&) const = default;
};

// A round without a game. With points, it adds the field's lowest score to the tie-break `opponents`;
// kWinPoints make it a win, and the player's one bye. With none it is a rest, which counts for nothing.
struct Bye {
  Player player = 0;
  int points = kWinPoints;

  bool operator==(const Bye&) const = default;
};

// A player appears at most once. Whoever doesn't has missed the round.
struct Round {
  std::vector<Board> boards;  // the top board first
  std::vector<Bye> byes;

  bool operator==(const Round&) const = default;
};

// All that pairing and standings follow from. Their functions throw std::out_of_range for an unknown player.
struct History {
  std::size_t players = 0;  // withdrawn ones too
  std::vector<Round> rounds;
};

}  // namespace qiguan::tournament
