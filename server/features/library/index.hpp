#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/records/board.hpp"
#include "server/features/library/entry.hpp"

namespace qiguan::library {

// The games that a viewer may see and that meet every condition given.
struct Query {
  std::string viewer_id;
  bool only_own = false;
  std::string game;
  std::string player;                      // a part of either name
  std::string event;                       // a part of the event or the title
  std::optional<records::Board> position;  // on the main line
};

struct Hit {
  Summary summary;
  std::optional<std::size_t> ply;  // when the position first stood
};

struct Hits {
  std::vector<Hit> page;  // newest first
  std::size_t total = 0;  // of all pages
  bool has_more = false;
};

struct Score {
  std::size_t games = 0;  // also those without a result
  std::size_t first_wins = 0;
  std::size_t draws = 0;
  std::size_t second_wins = 0;
};

struct MoveScore {
  std::string move;
  Score score;
};

struct Statistics {
  Score score;                   // of the games that reached the position
  std::vector<MoveScore> moves;  // the most played first
};

// What one user keeps, or all together.
struct Holding {
  std::string owner_id;
  Quota all;
  Quota in_private;
};

struct Usage {
  Holding total;                // with the site's own games
  std::vector<Holding> owners;  // those with the largest shares, by games or by bytes
};

// All summaries and main-line positions, in memory: a row for each position would make an import a hundred
// times as many writes, all scattered. For one thread.
class Index {
 public:
  // Of a game that is already there, only the summary can have changed.
  void put(Outline outline);
  void erase(GameId id);

  // The page holds games older than `before`, if that is given.
  Hits search(const Query& query, std::optional<GameId> before, std::size_t limit) const;
  // Needs a position in the query.
  Statistics statistics(const Query& query) const;
  Usage usage(std::size_t most_owners) const;

 private:
  using MoveCode = std::uint16_t;

  struct Game {
    Summary summary;
    std::string players;  // these three in their search form
    std::string hidden_player;
    std::string event;
  };

  // A game passed through a position and went on with a move. The key's low bits chose the bucket.
  struct Visit {
    std::uint32_t key_high;
    GameId id;
    std::uint16_t ply;
    MoveCode move;
  };

  class Filter;

  void add_visits(const Outline& outline);
  void add_visit(std::uint64_t key, GameId id, std::size_t ply, std::string_view move);
  template <class Take>
  void for_each_visit(const Query& query, Take take) const;

  std::vector<std::unique_ptr<Game>> games_;  // by id; null where there is none
  std::vector<std::vector<Visit>> buckets_;   // in each, one game's visits lie together, in order
  std::vector<std::string> moves_;            // by code; the empty one ends a game
  std::unordered_map<std::string, MoveCode> codes_;
  std::size_t plies_ = 0;  // of the games that have visits, erased ones too
  std::size_t erased_plies_ = 0;
};

}  // namespace qiguan::library
