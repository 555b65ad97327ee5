#include <catch2/catch.hpp>

#include <map>
#include <random>

#include "server/features/library/index.hpp"
#include "tests/server/features/library/support.hpp"

namespace qiguan::library {
namespace {

void put_game(Index& index, GameId id, const std::string& file) {
  Outline outline = entry_in(file).outline;
  outline.summary.id = id;
  index.put(std::move(outline));
}

Query after_moves(std::string_view game, const std::vector<std::string>& moves) {
  Query query{.position = records::Board(game, "")};
  for (const std::string& move : moves) query.position->play(move);
  return query;
}

}  // namespace

TEST_CASE("names are found by any part, without case, width or blanks") {
  Index index;
  put_game(index, 1, "[Red \"广东 许银川\"]\n[Black \"LẠI Lý Huynh\"]\n[Event \"五羊杯 100%\"]\nh2e2 h9g7");
  for (const char* player : {"许银川", "广东许", "lại lý", "ＨＵＹＮＨ"})
    CHECK(index.search({.player = player}, {}, 9).total == 1);
  for (const char* player : {"川lại", "%", "_", "五羊"})
    CHECK(index.search({.player = player}, {}, 9).total == 0);
  CHECK(index.search({.player = "许", .event = "100%"}, {}, 9).total == 1);
  CHECK(index.search({.game = "gomoku", .player = "许"}, {}, 9).total == 0);
}

TEST_CASE("a game counts once in a position that it repeats, and once for each move from it") {
  Index index;
  put_game(index, 1, pgn("Ann", "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9 h2e2"));
  const Statistics statistics = index.statistics(after_moves("xiangqi", {}));
  CHECK(statistics.score.games == 1);
  REQUIRE(statistics.moves.size() == 2);
  CHECK(statistics.moves[0].score.games == 1);
  CHECK(index.search(after_moves("xiangqi", {"h0g2"}), {}, 9).page.at(0).ply == 1U);
  CHECK(index.statistics(after_moves("gomoku", {})).score.games == 0);
}

TEST_CASE("the index agrees with a replay of every game, through erasures and changes of privacy") {
  // Few points, so that games often transpose.
  std::vector<std::string> points{"h8", "h9", "i8", "i9", "j10", "a1"};
  std::mt19937 random(7);
  Index index;
  std::map<GameId, std::pair<Outline, std::vector<std::string>>> games;
  for (GameId id = 1; id <= 400; ++id) {
    std::ranges::shuffle(points, random);
    const std::vector<std::string> moves(points.begin(), points.begin() + 1 + static_cast<int>(random() % 5));
    Outline outline{{.id = id,
                     .owner_id = id % 2 == 0 ? "ann" : "bo",
                     .game = "gomoku",
                     .result = static_cast<game::Result>(random() % 4),
                     .plies = moves.size()}};
    for (const std::string& move : moves) outline.main_line += move + ' ';
    index.put(outline);
    games[id] = {outline, moves};

    const auto other = games.find(1 + random() % id);
    if (other == games.end()) continue;
    if (random() % 2 == 0) {
      index.erase(other->first);
      games.erase(other);
    } else {
      other->second.first.summary.is_private = random() % 3 != 0;
      index.put(other->second.first);
    }
  }

  for (int round = 0; round < 40; ++round) {
    std::ranges::shuffle(points, random);
    Query query = after_moves("gomoku", {points.begin(), points.begin() + round % 4});
    query.viewer_id = "ann";
    std::vector<GameId> expected_ids;
    std::map<std::string, std::pair<std::size_t, std::size_t>> expected_scores;
    for (const auto& [id, game] : games) {
      const auto& [outline, moves] = game;
      if (outline.summary.is_private && outline.summary.owner_id != "ann") continue;
      records::Board board("gomoku", "");
      std::size_t ply = 0;
      while (ply < moves.size() && board.fen() != query.position->fen()) board.play(moves[ply++]);
      if (board.fen() != query.position->fen()) continue;
      expected_ids.insert(expected_ids.begin(), id);
      if (ply == moves.size()) continue;
      ++expected_scores[moves[ply]].first;
      expected_scores[moves[ply]].second += outline.summary.result == game::Result::second_wins ? 1 : 0;
    }

    query.position = records::Board("gomoku", query.position->fen());
    std::vector<GameId> ids;
    for (Hits hits{.has_more = true}; hits.has_more;) {
      hits = index.search(query, ids.empty() ? std::nullopt : std::optional(ids.back()), 7);
      REQUIRE(hits.total == expected_ids.size());
      for (const Hit& hit : hits.page) ids.push_back(hit.summary.id);
    }
    CHECK(ids == expected_ids);
    decltype(expected_scores) scores;
    for (const auto& [move, score] : index.statistics(query).moves)
      scores[move] = {score.games, score.second_wins};
    CHECK(scores == expected_scores);
  }
}

}  // namespace qiguan::library
