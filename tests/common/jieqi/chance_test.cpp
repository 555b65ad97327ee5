#include <cmath>
#include <map>

#include "tests/common/jieqi/support.hpp"

namespace qiguan::jieqi {
namespace {

using namespace testing;

int in_set(char letter) {
  return game::to_lower(letter) == 'p' ? 5 : 2;
}

std::string letter_refusal(const game::Game& game, std::string_view move) {
  const auto objection = game.objection_to_recorded(move);
  return objection ? objection->detail : "none";
}

}  // namespace

TEST_CASE("every pair of a mover and its prey is exactly as likely as the sets make it") {
  const auto game = start();
  std::map<std::string, int> counts;
  for (std::uint64_t chance = 0; chance < std::uint64_t{15} * 15; ++chance)
    ++counts[game->uncover("h2h9", chance).letters()];
  CHECK(counts.size() == 36);
  for (const auto& [letters, count] : counts) CHECK(count == in_set(letters.at(0)) * in_set(letters.at(1)));
}

TEST_CASE("a piece that was captured unseen is never drawn, though the FEN still lists it") {
  const auto game = start("1x1k4x/9/9/9/9/9/9/9/1R7/4K4 w r1p1");
  play_all(*game, {"b1b9r", "d9d8", "b9b0"});
  CHECK(split(game->fen())[2] == "R0A0C0P0N0B0r1a0c0p1n0b0");
  for (std::uint64_t chance = 0; chance < 4; ++chance) CHECK(game->uncover("i9i8", chance).revealed == 'p');
  CHECK(letter_refusal(*game, "i9i8r") == "bad_reveal");
}

TEST_CASE("in random games the draws never exceed the set, and late ones have a shuffle's odds") {
  std::mt19937_64 random(2);
  int late = 0;
  int late_pawns = 0;
  for (int round = 0; round < 400; ++round) {
    const auto game = start();
    std::map<char, int> drawn;
    for (int ply = 0; ply < 150 && !game->outcome().over(); ++ply) {
      const std::string move = random_move(*game, random);
      for (const char letter : move.substr(4)) {
        REQUIRE(++drawn[letter] <= in_set(letter));
        late += ply > 40;
        late_pawns += ply > 40 && game::to_lower(letter) == 'p';
      }
      game->play(move);
    }
  }
  REQUIRE(late > 2000);
  CHECK(std::abs(static_cast<double>(late_pawns) / late - 1.0 / 3) < 0.03);
}

TEST_CASE("a replay equals the play, and one without the secret letters shows the same") {
  std::mt19937_64 random(3);
  int secrets = 0;
  for (int round = 0; round < 20; ++round) {
    const auto game = start();
    const auto replay = start();
    const auto watched = start();
    while (!game->outcome().over()) {
      const std::string move = random_move(*game, random);
      const std::string shown = move.substr(0, game->uncovered_by(move).revealed ? 5 : 4);
      secrets += shown != move;
      REQUIRE(letter_refusal(*replay, move) == "none");
      REQUIRE(letter_refusal(*watched, shown) == "none");
      REQUIRE(game->names(move).notation == watched->names(shown).notation);
      // As a room does, which tries a move before it stores it.
      game->play(random_move(*game, random));
      game->take_back();
      game->play(move);
      replay->play(move);
      watched->play(shown);
      for (const game::Game* other : {replay.get(), watched.get()}) {
        REQUIRE(other->fen() == game->fen());
        REQUIRE(other->legal() == game->legal());
        REQUIRE(other->outcome() == game->outcome());
      }
    }
  }
  CHECK(secrets > 20);
}

TEST_CASE("a recorded move needs just the letters of what it uncovers") {
  const auto game = start();
  for (const char* move : {"a3a4R", "h2h9Pn", "h2h9P", "e0e1"}) CHECK(letter_refusal(*game, move) == "none");
  for (const char* move : {"a3a4", "a3a4r", "a3a4Rn", "h2h9PN", "e0e1R"})
    CHECK(letter_refusal(*game, move) == "bad_reveal");
  for (const char* move : {"", "a3", "a3a4K", "a3a4X", "h2h9Pnn"})
    CHECK(letter_refusal(*game, move) == "malformed");
  CHECK(letter_refusal(*game, "a3a5R") == "wrong_shape");
  CHECK(refusal_of(*game, "a3a4R") == "malformed");
}

}  // namespace qiguan::jieqi
