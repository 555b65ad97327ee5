#include <catch2/catch.hpp>
#include <random>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/movegen.hpp"
#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

using Catch::Contains;

std::string from_one(xiangqi::Square square) {
  return xiangqi::square_name(square).front() + std::to_string(xiangqi::rank_of(square) + 1);
}

TEST_CASE("any game reads the same with ranks 1 to 10") {
  std::mt19937 random(14);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int game = 0; game < 40; ++game) {
    xiangqi::Position position = xiangqi::parse_fen(xiangqi::kStandardFen);
    std::vector<std::string> moves;
    std::string coordinates;
    std::string san = "[Variant \"Xiangqi\"]\n";
    for (int ply = 0; ply < 30; ++ply) {
      const xiangqi::MoveList legal = xiangqi::legal_moves(position);
      if (legal.empty()) break;
      const xiangqi::Move move = legal.begin()[random() % legal.size()];
      moves.push_back(xiangqi::to_iccs(move));
      coordinates +=
          from_one(move.from) + (game % 3 == 0 ? "-" : "") + from_one(move.to) + (game % 2 == 0 ? " " : "");
      san += "KAEHRCP"[position.at(move.from).kind()] + from_one(move.from) + from_one(move.to) + ' ';
      position.play(move);
    }
    CAPTURE(coordinates, san);
    CHECK(only_game(coordinates).main_line() == moves);
    CHECK(only_game(san).main_line() == moves);
  }
}

TEST_CASE("later moves tell how ranks count, and else the site, and else there is a warning") {
  const std::string variant = "[Variant \"Xiangqi\"]\n";
  CHECK(outline(variant + "1. Che3 {!} Hg8 (1... Che8) 2. Hg3 Rh10") == "h2e2 {!} h9g7 (h7e7) h0g2 i9h9");
  CHECK(outline("1. Che3 Hg8") == "h2e2 h9g7");
  CHECK(outline(variant + "1. Ch5 Hg7") == "h2h5 h9g7");
  CHECK(outline(variant + "1. Ch5 Hg8") == "h2h4 h9g7");

  const std::string either = variant + "1. Ch5 Cb6";
  CHECK(outline(either) == "h2h5 b7b6");
  CHECK_THAT(warnings_of(either), Contains("from 0 or from 1"));
  const std::string pychess = "[Site \"https://www.pychess.org/x\"]\n" + either;
  CHECK(outline(pychess) == "h2h4 b7b5");
  CHECK(warnings_of(pychess).empty());
  CHECK_THAT(only_error(variant + "1. Ch5 Hg8\n2. Ra5"), Contains("line 3: ply 3 (Red, Ra5)"));
}

TEST_CASE("only text may count ranks from 1") {
  CHECK_THAT(only_error(R"({"game":"xiangqi","games":[{"moves":["h3e3"]}]})"), Contains("ply 1"));
}

TEST_CASE("of two pawns on a file, the one is meant that lets the game go on") {
  const std::string start = "4k4/9/9/P8/9/P8/9/9/9/3K5 w\n";
  // The rear pawn can step aside only if it has crossed the river.
  CHECK(outline(start + "P9+1 K5+1 (K5.6) P-.8 K5-1") == "a4a5 e9e8 (e9f9) a5b5 e8e9");
  CHECK_THAT(only_error(start + "P9+1 K5+1"), Contains("ply 1 (Red, P9+1): The move is ambiguous"));
  CHECK(outline(start + "K6+1 (P9+1 K5+1) K5+1") == "d0d1 e9e8");
}

TEST_CASE("the search for a reading is bounded") {
  const std::string start = "4k4/9/9/P8/9/P8/9/9/9/3K5 w\n";
  const std::string shuffle = testing::repeated("K5+1 K6+1 K5-1 K6-1 ", 90);
  const std::string text = start + "K6+1 " + testing::repeated("(P9+1 " + shuffle + ") ", 300);
  CHECK(only_game(text).move_count() == 1);
}

}  // namespace
}  // namespace qiguan::records
