#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "common/gomoku/fen.hpp"
#include "common/gomoku/kind.hpp"
#include "common/gomoku/move.hpp"
#include "common/gomoku/symmetry.hpp"
#include "tests/common/gomoku/support.hpp"

namespace qiguan::gomoku {
namespace {

using testing::Texts;

std::unique_ptr<game::Game> opened(const std::string& opening, const std::string& moves = "") {
  auto game = game_kind().opening_named(opening)->start();
  testing::play_all(*game, testing::split(moves));
  return game;
}

Texts operator+(Texts some, const Texts& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

// Follows the rules' wording step by step, with random choices, and holds the game to it.
class Referee {
 public:
  Referee(const std::string& opening, unsigned seed) : game_(opened(opening)), random_(seed) {}

  void swap2() {
    for (int stone = 1; stone <= 3; ++stone) ask(0, stones());
    if (ask(1, stones(), {"swap", "extend"}) == "extend") {
      for (int stone = 4; stone <= 5; ++stone) ask(1, stones());
      ask(0, {"swap", "stay"});
    }
  }

  void soosyrv8() {
    for (const int square : {1, 3, 5}) ask(0, stones(square));
    ask_or_swap(kWhite, stones());
    Texts counts;
    for (int count = 1; count <= 8; ++count) counts.push_back("declare:" + std::to_string(count));
    const int count = ask(seat_of(kWhite), counts).back() - '0';
    ask_or_swap(kBlack, offers());
    offer_and_keep(count);
  }

  void taraguchi10() {
    ask(0, stones(1));
    ask_or_swap(kWhite, stones(3));
    ask_or_swap(kBlack, stones(5));
    ask_or_swap(kWhite, stones(7));
    const std::string fifth = ask(seat_of(kBlack), stones(9), {"swap", "declare:10"});
    if (fifth == "declare:10") return offer_and_keep(10);
    if (fifth == "swap") ask(seat_of(kBlack), stones(9));
    ask(seat_of(kWhite), stones(), {"pass", "swap"});
  }

  // From here on it is the plain game of these stones, but for seats and passing.
  void play_on(std::string_view rule) {
    CHECK_FALSE(game_->prompt());
    REQUIRE(parse_fen(game_->fen()).board == board_);
    const auto plain = game_kind().start(rule, game_->fen());
    while (!plain->outcome().over()) {
      REQUIRE(game_->turn() == seat_of(static_cast<Colour>(plain->turn())));
      REQUIRE(game_->legal() == plain->legal() + (rule == "renju" ? Texts{"pass"} : Texts{}));
      const std::string move = pick(plain->legal());
      plain->play(move);
      game_->play(move);
    }
    if (plain->outcome().result == game::Result::draw) return;
    const Colour loser = plain->outcome().result == game::Result::first_wins ? kWhite : kBlack;
    CHECK(game_->outcome() == game::loss_for(seat_of(loser), game::Reason::five_in_a_row));
  }

 private:
  int seat_of(Colour colour) const { return colour == kBlack ? black_seat_ : 1 - black_seat_; }
  std::string pick(const Texts& moves) { return moves[random_() % moves.size()]; }

  Texts stones(int square = kSize) const {
    Texts names;
    for (int index = 0; index < kPointCount; ++index) {
      const Point point = nth_point(index);
      if (!board_.at(point) && 2 * std::abs(point.column - 7) < square &&
          2 * std::abs(point.row - 7) < square)
        names.push_back(point_name(point));
    }
    return names;
  }

  // The stones and a fifth, the same however they are turned or shifted.
  std::set<std::array<int, 3>> shape_with(const std::string& fifth) const {
    std::set<std::set<std::array<int, 3>>> shapes;
    for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      const Texts turned = transformed(Texts{fifth} + placed_, symmetry);
      const Point origin = parse_point(turned[0]).value();
      std::set<std::array<int, 3>> shape;
      for (int stone = 1; stone < std::ssize(turned); ++stone) {
        const Point point = parse_point(turned[stone]).value();
        shape.insert({point.column - origin.column, point.row - origin.row, stone % 2});
      }
      shapes.insert(shape);
    }
    return *shapes.begin();
  }

  Texts offers() const {
    std::set<std::set<std::array<int, 3>>> taken;
    for (const std::string& name : offered_) taken.insert(shape_with(name));
    Texts moves;
    for (const std::string& name : stones()) {
      if (taken.empty() || !taken.contains(shape_with(name))) moves.push_back("offer:" + name);
    }
    return moves;
  }

  void offer_and_keep(int count) {
    while (std::ssize(offered_) < count) ask(seat_of(kBlack), offers());
    CHECK(game_->prompt() == game::Prompt{"keep", 5, count, offered_});
    ask(seat_of(kWhite), offered_);
  }

  void ask_or_swap(Colour colour, const Texts& moves) {
    if (ask(seat_of(colour), moves, {"swap"}) == "swap") ask(seat_of(colour), moves);
  }

  // `ways_out` are chosen half of the time.
  std::string ask(int seat, const Texts& moves, const Texts& ways_out = {}) {
    REQUIRE(game_->turn() == seat);
    REQUIRE(testing::sorted(game_->legal()) == testing::sorted(moves + ways_out));
    std::string move = pick(!ways_out.empty() && random_() % 2 == 0 ? ways_out : moves);
    const bool keeps_turn = game_->keeps_turn(move);
    game_->play(move);
    CHECK(keeps_turn == (game_->turn() == seat));
    if (move == "swap") black_seat_ = 1 - black_seat_;
    if (move.starts_with("offer:")) offered_.push_back(move.substr(6));
    if (const auto point = parse_point(move)) {
      board_.place(*point, placed_.size() % 2 == 0 ? kBlack : kWhite);
      placed_.push_back(move);
    }
    CHECK(game_->sides_swapped() == (black_seat_ == 1));
    return move;
  }

  std::unique_ptr<game::Game> game_;
  std::mt19937 random_;
  Board board_;
  Texts placed_;
  Texts offered_;
  int black_seat_ = 0;
};

auto all_of_state(const game::Game& game) {
  return std::tuple(game.fen(), game.turn(), game.sides_swapped(), game.prompt(), game.legal(),
                    game.outcome());
}

}  // namespace

TEST_CASE("random openings keep to the rules' wording, and the five goes to the seat of its colour") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Referee swap2("swap2", seed);
    swap2.swap2();
    swap2.play_on("standard");
    Referee soosyrv("soosyrv8", seed);
    soosyrv.soosyrv8();
    soosyrv.play_on("renju");
    Referee taraguchi("taraguchi10", seed);
    taraguchi.taraguchi10();
    taraguchi.play_on("renju");
  }
}

TEST_CASE("under an opening rule, taking back and replaying both give what was played") {
  std::mt19937 random(7);
  for (int round = 0; round < 45; ++round) {
    const std::string opening(game_kind().openings.at(round % 3).name);
    const auto game = opened(opening);
    std::vector<decltype(all_of_state(*game))> states;
    Texts moves;
    while (moves.size() < 24 && !game->outcome().over()) {
      const Texts legal = game->legal();
      // The decisions and the pass come last.
      const std::size_t among = random() % 2 == 0 ? legal.size() : std::min<std::size_t>(legal.size(), 2);
      states.push_back(all_of_state(*game));
      moves.push_back(legal[legal.size() - 1 - random() % among]);
      REQUIRE(move_name(parse_move(moves.back()).value()) == moves.back());
      game->play(moves.back());
    }
    CAPTURE(opening, moves);
    const auto again = opened(opening);
    testing::play_all(*again, moves);
    CHECK((all_of_state(*again) == all_of_state(*game)));
    for (const auto copy = game->clone(); !states.empty(); states.pop_back()) {
      copy->take_back();
      REQUIRE((all_of_state(*copy) == states.back()));
    }
  }
}

TEST_CASE("an opening's refusals name the cause") {
  using testing::refusal_of;
  CHECK(refusal_of(*opened("soosyrv8"), "h9") == "outside_square");
  CHECK(refusal_of(*opened("soosyrv8"), "swap") == "not_asked");
  CHECK(refusal_of(*opened("soosyrv8", "h8"), "h8") == "occupied");
  CHECK(refusal_of(*opened("soosyrv8", "h8 h9 h10 h7"), "declare:9") == "not_asked");
  const auto offering = opened("soosyrv8", "h8 h9 h10 h7 declare:2 offer:i8");
  CHECK(refusal_of(*offering, "offer:i8") == "already_offered");
  CHECK(refusal_of(*offering, "offer:g8") == "symmetrical");
  CHECK(refusal_of(*offering, "offer:h9") == "occupied");
  CHECK(refusal_of(*offering, "pass") == "not_asked");
  offering->play("offer:i9");
  CHECK(refusal_of(*offering, "j9") == "not_offered");
  CHECK(refusal_of(*opened("swap2", "h8 h9 h10"), "pass") == "not_asked");
  CHECK(refusal_of(*opened("swap2", "h8 h9 h10 swap"), "swap") == "not_asked");
  for (const char* text :
       {"", "offer:", "offer:p1", "declare:0", "declare:11", "declare:03", "swap ", "Pass"})
    CHECK(refusal_of(*opened("swap2"), text) == "malformed");
}

TEST_CASE("stones are symmetrical about their own centre, colour for colour") {
  const auto twins = [](const Board& board, const char* one, const char* other) {
    return are_symmetrical(board, parse_point(one).value(), parse_point(other).value());
  };
  CHECK(twins(board_with("h8 i8", "h9 i9"), "g7", "j7"));
  CHECK_FALSE(twins(board_with("h8 i8", "h9 i9"), "g7", "g10"));
  CHECK(twins(board_with("h8 i9", "h9 i8"), "g7", "j10"));
  CHECK_FALSE(twins(board_with("h8 j10", "h9 i8"), "g7", "i7"));
}

TEST_CASE("in renju two passes running draw, and one leaves the colours as they were") {
  const auto game = opened("soosyrv8", "h8 h9 h10 swap h7 declare:1 offer:i8 i8 pass a1 pass");
  CHECK(testing::outcome_of(*game) == "* none");
  CHECK(parse_fen(game->fen()).board == board_with("h8 h10 i8 a1", "h9 h7"));
  game->play("pass");
  CHECK(testing::outcome_of(*game) == "1/2-1/2 both_passed");
  CHECK(game->legal().empty());
  CHECK(testing::refusal_of(*game_kind().start("renju", kStandardFen), "pass") == "malformed");
}

}  // namespace qiguan::gomoku
