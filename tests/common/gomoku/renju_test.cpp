#include "common/gomoku/renju.hpp"

#include <catch2/catch.hpp>
#include <map>
#include <random>

#include "common/gomoku/fen.hpp"
#include "tests/common/gomoku/support.hpp"

namespace qiguan::gomoku {
namespace {

// The fouls straight from their definitions, by trying stones and counting along lines.
class NaiveRenju {
 public:
  explicit NaiveRenju(const Board& board) : board_(board) {}

  Foul foul(Point point) {
    if (makes_five(point)) return Foul::none;
    board_.place(point, kBlack);
    bool overline = false;
    int fours = 0;
    int threes = 0;
    for (const Direction direction : kDirections) {
      overline = overline || length(point, direction) > 5;
      const std::vector<int> ends = five_points(point, direction);
      fours += is_straight(ends) ? 1 : static_cast<int>(ends.size());
    }
    for (const Direction direction : kDirections) {
      if (!overline && fours < 2 && has_three(point, direction)) ++threes;
    }
    board_.remove(point);
    if (overline) return Foul::overline;
    if (fours > 1) return Foul::double_four;
    return threes > 1 ? Foul::double_three : Foul::none;
  }

 private:
  bool is_empty(Point point) const { return on_board(point) && !board_.at(point); }

  // Of the black row through a point, counting the point itself.
  int length(Point point, Direction direction) const {
    int count = 1;
    for (const int step : {-1, 1}) {
      Point next = along(point, direction, step);
      for (; on_board(next) && board_.at(next) == kBlack; next = along(next, direction, step)) ++count;
    }
    return count;
  }

  bool makes_five(Point point) const {
    return std::ranges::any_of(kDirections,
                               [&](Direction direction) { return length(point, direction) == 5; });
  }

  std::vector<int> five_points(Point point, Direction direction) {
    std::vector<int> offsets;
    for (int offset = -4; offset <= 4; ++offset) {
      const Point other = along(point, direction, offset);
      if (!is_empty(other)) continue;
      board_.place(other, kBlack);
      if (length(point, direction) == 5) offsets.push_back(offset);
      board_.remove(other);
    }
    return offsets;
  }

  static bool is_straight(const std::vector<int>& ends) { return ends.size() == 2 && ends[1] - ends[0] == 5; }

  bool has_three(Point point, Direction direction) {
    if (length(point, direction) > 3) return false;
    for (int offset = -3; offset <= 3; ++offset) {
      const Point other = along(point, direction, offset);
      if (!is_empty(other)) continue;
      board_.place(other, kBlack);
      const bool straight = length(point, direction) == 4 && is_straight(five_points(point, direction));
      board_.remove(other);
      if (straight && !makes_five(other) && foul(other) == Foul::none) return true;
    }
    return false;
  }

  Board board_;
};

constexpr Point kMiddle{7, 7};

}  // namespace

TEST_CASE("a black stone on h8 is a foul or not") {
  const auto [about, black, white, foul] = GENERATE(table<std::string, std::string, std::string, Foul>({
      {"two open threes", "f8 g8 h9 h10", "", Foul::double_three},
      {"two split threes", "e8 g8 h10 h11", "", Foul::double_three},
      {"one three is blocked", "f8 g8 h9 h10", "e8", Foul::none},
      {"one three has no room", "f8 g8 h9 h10", "d8 j8", Foul::none},
      {"one three could only become an overline", "e8 g8 j8 h9 h10", "", Foul::none},
      {"one three could only grow by a foul", "e8 g8 h9 h10 f5 f6 f7 f9 f10", "", Foul::none},
      {"a four and a three", "e8 f8 g8 h9 h10", "", Foul::none},
      {"two fours", "e8 f8 g8 h9 h10 h11", "d8 h12", Foul::double_four},
      {"two fours in one line", "e8 g8 i8 k8", "", Foul::double_four},
      {"six in a row", "e8 f8 g8 i8 j8", "", Foul::overline},
      {"a five outweighs six in a row", "e8 f8 g8 i8 j8 h9 h10 h11 h12", "", Foul::none},
  }));
  INFO(about);
  CHECK(foul_at(board_with(black, white), kMiddle) == foul);
}

TEST_CASE("a double three that the allowed trials cannot settle is no foul") {
  const Board board = board_with("f8 g8 h9 h10");
  CHECK(foul_at(board, kMiddle, 2) == Foul::double_three);
  CHECK(foul_at(board, kMiddle, 1) == Foul::none);
}

TEST_CASE("a lattice in which every three leans on another is settled within the allowed trials") {
  Board board;
  for (int index = 0; index < kPointCount; ++index) {
    const Point point = nth_point(index);
    if ((point.column + point.row + 1) % 6 < 2) board.place(point, kBlack);
  }
  int deep_points = 0;
  for (int index = 0; index < kPointCount; ++index) {
    const Point point = nth_point(index);
    if (board.at(point)) continue;
    CHECK(foul_at(board, point) == foul_at(board, point, 1000 * kTrialStoneLimit));
    deep_points += foul_at(board, point) != foul_at(board, point, 20) ? 1 : 0;
  }
  CHECK(deep_points > 0);
}

TEST_CASE("fouls on random boards agree with the naive definitions") {
  std::mt19937 random(8);
  std::map<Foul, int> seen;
  for (int round = 0; round < 200; ++round) {
    Board board;
    for (int index = 0; index < kPointCount; ++index) {
      const int roll = static_cast<int>(random() % 100);
      if (roll < 15 + round % 25) board.place(nth_point(index), kBlack);
      if (roll >= 100 - round % 8) board.place(nth_point(index), kWhite);
    }
    for (int index = 0; index < kPointCount; ++index) {
      const Point point = nth_point(index);
      if (board.at(point)) continue;
      const Foul foul = foul_at(board, point);
      if (foul != NaiveRenju(board).foul(point)) FAIL(to_fen({board}) << " " << point_name(point));
      ++seen[foul];
    }
  }
  for (const Foul foul : {Foul::double_three, Foul::double_four, Foul::overline}) CHECK(seen[foul] > 100);
}

}  // namespace qiguan::gomoku
