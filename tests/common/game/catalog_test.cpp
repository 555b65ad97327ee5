#include "common/catalog.hpp"

#include <catch2/catch.hpp>
#include <random>

#include "tests/common/game/support.hpp"

namespace qiguan::game {
namespace {

using namespace testing;

// All that can be seen of a game.
std::string view_of(const Game& game) {
  std::string view = game.fen() + " " + outcome_of(game) + (game.in_check() ? " check" : "");
  for (const Texts& texts : {game.legal(), game.forbidden(), game.winning_line()}) {
    view += " |";
    for (const std::string& text : texts) view += " " + text;
  }
  for (const Warning& warning : game.warnings()) view += " !" + warning.move;
  return view;
}

// Every text that the kind takes for a move.
Texts all_moves(const Kind& kind) {
  Texts points;
  for (char letter = 'a'; letter <= 'p'; ++letter) {
    for (int number = 0; number <= 16; ++number) points.push_back(letter + std::to_string(number));
  }
  Texts moves;
  for (const std::string& first : points) {
    if (kind.is_move(first)) moves.push_back(first);
    for (const std::string& second : points) {
      if (kind.is_move(first + second)) moves.push_back(first + second);
    }
  }
  return moves;
}

void play_at_random(Game& game, const Texts& moves, std::mt19937& random) {
  const std::string& move = moves.at(random() % moves.size());
  game.play(move + game.uncover(move, random()).letters());
}

void for_each_rule(void (*check)(const Kind&, std::string_view)) {
  for (const Kind& kind : kinds()) {
    for (const std::string_view rule : kind.rules) {
      INFO(kind.name << " " << rule);
      check(kind, rule);
    }
  }
}

}  // namespace

TEST_CASE("the catalog has its games, each with its default rule first") {
  CHECK(kind_named("xiangqi")->rules == std::vector<std::string_view>{"wxf-refuse", "wxf"});
  CHECK(kind_named("gomoku")->rules == std::vector<std::string_view>{"freestyle", "standard", "renju"});
  CHECK(kind_named("jieqi")->rules == kind_named("xiangqi")->rules);
  CHECK(kind_named("chess") == nullptr);
}

TEST_CASE("only the strict form of a move is a move") {
  CHECK(all_moves(*kind_named("xiangqi")).size() == 90 * 90);
  CHECK(all_moves(*kind_named("gomoku")).size() == 15 * 15);
  for (const Kind& kind : kinds()) {
    const auto game = kind.start(kind.rules[0], kind.standard_fen);
    for (const char* text :
         {"", "h", "H2E2", "h2-e2", "h2e2 ", " h8", "H8", "h08", "h+8", "h100", "\xff\xff"}) {
      INFO(kind.name << " " << text);
      CHECK_FALSE(kind.is_move(text));
      CHECK(refusal_of(*game, text) == "malformed");
    }
  }
}

TEST_CASE("taking back every move of a random game restores everything, and leaves a clone alone") {
  for_each_rule([](const Kind& kind, std::string_view rule) {
    std::mt19937 random(1);
    for (int round = 0; round < 5; ++round) {
      const auto game = kind.start(rule, kind.standard_fen);
      REQUIRE(game->fen() == kind.standard_fen);
      Texts views;
      while (!game->outcome().over()) {
        views.push_back(view_of(*game));
        play_at_random(*game, game->legal(), random);
        REQUIRE(game->turn() == static_cast<int>(views.size() % 2));
      }
      CHECK(game->legal().empty());
      CHECK(refusal_of(*game, "h8") == "game_over");
      const std::string last_view = view_of(*game);
      const auto clone = game->clone();
      for (; !views.empty(); views.pop_back()) {
        game->take_back();
        REQUIRE(view_of(*game) == views.back());
      }
      CHECK(view_of(*clone) == last_view);
    }
  });
}

TEST_CASE("a move has no objection exactly when it is legal, also after a restart from the FEN") {
  for_each_rule([](const Kind& kind, std::string_view rule) {
    std::mt19937 random(2);
    const Texts moves = all_moves(kind);
    const auto game = kind.start(rule, kind.standard_fen);
    for (int ply = 0; ply < 100 && !game->outcome().over(); ++ply) {
      Texts accepted;
      for (const std::string& move : moves) {
        if (!game->objection(move)) accepted.push_back(move);
      }
      REQUIRE(sorted(accepted) == sorted(game->legal()));
      REQUIRE(sorted(accepted) == sorted(kind.start(rule, game->fen())->legal()));
      play_at_random(*game, accepted, random);
    }
  });
}

TEST_CASE("a damaged FEN is read or refused in plain words") {
  for (const Kind& kind : kinds()) {
    std::mt19937 random(3);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
      std::string fen(kind.standard_fen);
      const char byte = round % 2 == 0 ? static_cast<char>(random()) : fen[random() % fen.size()];
      fen.replace(random() % fen.size(), random() % 2, random() % 3, byte);
      try {
        const std::string written = kind.start(kind.rules[0], fen)->fen();
        REQUIRE(kind.start(kind.rules[0], written)->fen() == written);
      } catch (const BadPosition& error) {
        ++refused;
        REQUIRE(
            std::ranges::all_of(std::string_view(error.what()), [](char c) { return c >= ' ' && c <= '~'; }));
      }
    }
    CHECK(refused > 1000);
  }
}

}  // namespace qiguan::game
