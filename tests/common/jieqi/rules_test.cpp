#include <cctype>
#include <cstdlib>
#include <utility>

#include "tests/common/jieqi/support.hpp"

namespace qiguan::jieqi {
namespace {

using namespace testing;

// The rules once more, on the letters of a FEN, sharing nothing with the real ones.
class NaiveBoard {
 public:
  explicit NaiveBoard(const std::string& fen) : red_(split(fen)[1] == "w") {
    for (const char letter : fen.substr(0, fen.find(' '))) {
      if (letter != '/')
        points_ += std::isdigit(letter) ? std::string(letter - '0', '.') : std::string(1, letter);
    }
  }

  bool in_check() const {
    const int general = static_cast<int>(points_.find(red_ ? 'K' : 'k'));
    for (int from = 0; from < 90; ++from) {
      if (points_[from] != '.' && !is_own(from) && reaches(from, general)) return true;
    }
    return false;
  }

  Texts legal() const {
    Texts moves;
    for (int from = 0; from < 90; ++from) {
      for (int to = 0; to < 90 && is_own(from); ++to) {
        if (is_own(to) || !reaches(from, to)) continue;
        NaiveBoard after = *this;
        after.points_[to] = std::exchange(after.points_[from], '.');
        if (!after.in_check()) moves.push_back(name(from) + name(to));
      }
    }
    return moves;
  }

 private:
  static std::string name(int point) {
    return {static_cast<char>('a' + point % 9), static_cast<char>('9' - point / 9)};
  }
  bool is_own(int point) const { return points_[point] != '.' && game::is_upper(points_[point]) == red_; }

  bool reaches(int from, int to) const {
    constexpr std::string_view kBackRank = "rnbakabnr";
    const bool red = game::is_upper(points_[from]);
    const auto depth = [red](int point) { return red ? 9 - point / 9 : point / 9; };
    const int across = to % 9 - from % 9;
    const int down = to / 9 - from / 9;
    const bool covered = game::to_lower(points_[from]) == 'x';
    const char usual = depth(from) == 0 ? kBackRank[from % 9] : "cp"[depth(from) != 2];
    const bool straight = (across == 0) != (down == 0);
    int screens = 0;
    const int step = straight ? (to - from) / std::abs(across + down) : to - from;
    for (int point = from + step; point != to; point += step) screens += points_[point] != '.';
    const bool open = points_[from + across / 2 + down / 2 * 9] == '.';
    switch (covered ? usual : game::to_lower(points_[from])) {
      case 'k':
        if (game::to_lower(points_[to]) == 'k') return across == 0 && screens == 0;
        return std::abs(across) + std::abs(down) == 1 && depth(to) < 3 && std::abs(to % 9 - 4) < 2;
      case 'a':
        return std::abs(across * down) == 1 && (!covered || to % 9 == 4);
      case 'b':
        return std::abs(across) == 2 && std::abs(down) == 2 && open;
      case 'n':
        return std::abs(across * down) == 2 && open;
      case 'r':
        return straight && screens == 0;
      case 'c':
        return straight && screens == (points_[to] == '.' ? 0 : 1);
      default:
        return across == 0 ? depth(to) == depth(from) + 1
                           : down == 0 && std::abs(across) == 1 && depth(from) > 4;
    }
  }

  std::string points_;  // from a9 to i0
  bool red_;
};

Texts moves_from(const game::Game& game, std::string_view point) {
  Texts moves = game.legal();
  std::erase_if(moves, [&](const std::string& move) { return !move.starts_with(point); });
  return sorted(moves);
}

}  // namespace

TEST_CASE("in random play the legal moves and checks are those of a naive generator") {
  std::mt19937_64 random(1);
  int checks = 0;
  for (int round = 0; round < 40; ++round) {
    const auto game = start(kStandardFen, "wxf");
    while (!game->outcome().over()) {
      const NaiveBoard naive(game->fen());
      INFO(game->fen());
      REQUIRE(sorted(game->legal()) == sorted(naive.legal()));
      REQUIRE(game->in_check() == naive.in_check());
      checks += game->in_check();
      game->play(random_move(*game, random));
    }
    const game::Reason reason = game->outcome().reason;
    CHECK(NaiveBoard(game->fen()).legal().empty() ==
          (reason == game::Reason::checkmate || reason == game::Reason::stalemate));
  }
  CHECK(checks > 100);
}

TEST_CASE("a covered piece moves as its point's usual one, and then as itself") {
  const auto game = start();
  CHECK(game->legal().size() == 44);
  CHECK(moves_from(*game, "d0") == Texts{"d0e1"});
  CHECK(refusal_of(*game, "d0c1") == "palace");
  CHECK(game->names("h2e2").notation == "炮二平五");
  play_all(*game, {"c3c4B", "a6a5a", "a0a1A", "i6i5r"});
  CHECK(moves_from(*game, "c4") == Texts{"c4a2", "c4a6", "c4e2", "c4e6"});
  CHECK(moves_from(*game, "a1").empty());  // its own pieces stand on both diagonals
  CHECK(game->fen() ==
        "xxxxkxxxx/9/1x5x1/2x1x1x2/a7r/2B6/X3X1X1X/1X5X1/A8/1XXXKXXXX w R2A1C2P5N2B1r1a1c2p5n2b2 4 3");
}

TEST_CASE("a revealed pawn goes only forward in its own half, even from the back rank") {
  CHECK(moves_from(*start("3k5/9/9/9/9/9/9/9/9/P3K4 w"), "a0") == Texts{"a0a1"});
}

TEST_CASE("advisors and elephants give check, and the eye blocks") {
  CHECK(start("3k5/2A6/9/9/9/9/9/9/9/4K4 b")->in_check());
  CHECK(start("3k5/9/1B7/9/9/9/9/9/9/4K4 b")->in_check());
  const auto blocked = start("3k5/2r6/1B7/9/9/9/9/9/9/4K4 b");
  CHECK_FALSE(blocked->in_check());
  CHECK(refusal_of(*blocked, "c8c7") == "self_check");
}

TEST_CASE("only bare generals are too few, and 120 plies without a capture draw") {
  CHECK(outcome_of(*start("3k5/9/9/9/9/9/9/9/9/A3K4 w")) == "* none");
  CHECK(outcome_of(*start("3k5/9/9/9/9/9/9/9/9/4K4 w")) == "1/2-1/2 insufficient_material");
  const auto game = start("3k4x/9/9/9/9/9/9/9/9/X3K4 w P1p1 118 70");
  play_all(*game, {"a0a1P"});
  CHECK(outcome_of(*game) == "* none");
  play_all(*game, {"i9i8p"});
  CHECK(outcome_of(*game) == "1/2-1/2 no_capture_limit");
}

TEST_CASE("perpetual check is refused or loses, as in xiangqi") {
  const Texts lap{"a8a9", "d9d8", "a9a8", "d8d9"};
  for (const std::string_view rule : {"wxf-refuse", "wxf"}) {
    const auto game = start("3k5/R8/9/9/9/9/9/9/9/4K3X w P1", rule);
    play_all(*game, lap);
    play_all(*game, lap);
    CHECK((rule == "wxf" ? outcome_of(*game) : refusal_of(*game, "a8a9")) ==
          (rule == "wxf" ? "0-1 perpetual_check" : "perpetual_check"));
  }
}

TEST_CASE("a piece that returns revealed to its point repeats no position") {
  const auto game = start("3k5/9/9/9/9/9/9/9/9/X3K4 w R1");
  play_all(*game, {"a0a1R", "d9d8", "a1a0", "d8d9", "a0a1", "d9d8", "a1a0", "d8d9"});
  CHECK(outcome_of(*game) == "* none");
  play_all(*game, {"a0a1"});
  CHECK(outcome_of(*game) == "1/2-1/2 repetition");
}

TEST_CASE("pieces that share a file have names of their own") {
  CHECK(start("3k5/9/9/9/A8/9/A8/9/9/4K4 w")->names("a3b4").notation == "后仕进八");
  const auto pawns = start("3k5/9/9/9/9/P1P1P1P1P/X1X1X1X1X/9/9/4K4 w R2C2N1");
  CHECK(pawns->names("a4a5").notation == "九兵进一");
  CHECK(pawns->names("a4a5").wxf == "Pi+1");
}

TEST_CASE("a FEN is read with or without its pool, and an impossible one is refused") {
  const std::string rows = split(std::string(kStandardFen))[0];
  for (const char* rest : {"", " w", " w - - 0 1", " w - 0 1"})
    CHECK(start(rows + rest)->fen() == kStandardFen);
  const auto refusal = [](std::string_view fen) { return position_refusal(parse_fen, fen); };
  CHECK(refusal("3k5/9/9/9/9/9/9/9/X8/4K4 w") == "covered_misplaced");
  CHECK(refusal("3k4X/9/9/9/9/9/9/9/9/4K4 w") == "covered_misplaced");
  CHECK(refusal("3k5/9/9/9/9/9/9/9/9/X3K3X w P1") == "bad_pool");
  CHECK(refusal("3k5/9/9/9/9/9/9/9/9/X3K4 w K1") == "bad_pool");
  CHECK(refusal("3k5/9/9/9/9/9/9/9/R8/X3K4 w R2") == "too_many_pieces");
  CHECK(refusal("3k5/9/9/9/9/9/9/9/9/K8 w") == "general_misplaced");
  CHECK(refusal("4k4/9/9/9/9/9/9/9/9/4K4 w") == "facing_generals");
}

}  // namespace qiguan::jieqi
