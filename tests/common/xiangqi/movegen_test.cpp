#include "common/xiangqi/movegen.hpp"

#include <catch2/catch.hpp>
#include <random>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/perft.hpp"
#include "tests/common/game/support.hpp"
#include "tests/common/xiangqi/naive_rules.hpp"

namespace qiguan::xiangqi {

using namespace testing;

TEST_CASE("perft from the start") {
  Position position = parse_fen(kStandardFen);
  CHECK(perft(position, 0) == 1);
  CHECK(perft(position, 1) == 44);
  CHECK(perft(position, 4) == 3'290'240);
  CHECK(position == parse_fen(kStandardFen));
}

TEST_CASE("perft matches the reference counts") {
  for (const Texts& row : reference_rows("xiangqi/perft.tsv")) {
    const std::uint64_t leaves = std::stoull(row[2]);
    if (leaves > 200'000'000) continue;
    INFO(row[0] << " depth " << row[1]);
    Position position = parse_fen(row[0]);
    CHECK(perft(position, std::stoi(row[1])) == leaves);
  }
}

TEST_CASE("generating moves and testing one move both agree with the naive rules") {
  std::mt19937 random(4);
  int checks = 0;
  for (int round = 0; round < 1500; ++round) {
    const Position position = naive::random_position(random, 3 + 2 * (round % 4));
    INFO(to_fen(position));
    const naive::Board board = naive::board_of(position);
    Texts generated;
    for (const Move move : legal_moves(position)) generated.push_back(to_iccs(move));
    Texts accepted;
    for (const Square from : kSquares) {
      if (!position.at(from)) continue;
      for (const Square to : kSquares) {
        if (is_legal(position, {from, to})) accepted.push_back(to_iccs({from, to}));
      }
    }
    const Texts expected = sorted(naive::legal_moves(board, position.turn()));
    REQUIRE(sorted(generated) == expected);
    REQUIRE(sorted(accepted) == expected);
    REQUIRE(in_check(position) == naive::in_check(board, position.turn()));
    checks += in_check(position) ? 1 : 0;
  }
  CHECK(checks > 200);
}

TEST_CASE("playing keeps the key of the position, and taking back restores it all") {
  std::mt19937 random(5);
  for (int round = 0; round < 200; ++round) {
    const Position start = naive::random_position(random, kFiles);
    INFO(to_fen(start));
    Position position = start;
    for (const Move move : legal_moves(start)) {
      const Undo undo = position.play(move);
      REQUIRE(position.key() == parse_fen(to_fen(position)).key());
      REQUIRE(position.key() == start.key_after(move));
      REQUIRE(position.key() != start.key());
      position.take_back(undo);
      REQUIRE(position == start);
    }
  }
}

}  // namespace qiguan::xiangqi
