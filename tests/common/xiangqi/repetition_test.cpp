#include <catch2/catch.hpp>
#include <cctype>
#include <map>
#include <random>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/kind.hpp"
#include "common/xiangqi/movegen.hpp"
#include "tests/common/game/support.hpp"
#include "tests/common/xiangqi/naive_rules.hpp"

namespace qiguan::xiangqi {

using namespace testing;

namespace {

// A start, moves, and the outcome after them.
struct Line {
  std::string fen;
  Texts moves;
  std::string outcome;

  std::unique_ptr<game::Game> played(std::string_view rule) const {
    auto game = game_kind().start(rule, fen);
    play_all(*game, moves);
    return game;
  }
};

Line mirrored(Line line) {
  const std::size_t board_end = line.fen.find(' ');
  std::string board;
  for (const std::string& row : split(line.fen.substr(0, board_end), '/')) {
    board += (board.empty() ? "" : "/") + std::string(row.rbegin(), row.rend());
  }
  line.fen.replace(0, board_end, board);
  for (std::string& move : line.moves) {
    for (const int i : {0, 2}) move[i] = static_cast<char>('a' + 'i' - move[i]);
  }
  return line;
}

// Turns the board round and swaps the colours.
Line swapped(Line line) {
  const std::size_t board_end = line.fen.find(' ');
  std::reverse(line.fen.begin(), line.fen.begin() + board_end);
  for (std::size_t i = 0; i < board_end; ++i) {
    if (std::isalpha(line.fen[i]) != 0) line.fen[i] ^= 'a' ^ 'A';
  }
  line.fen[board_end + 1] ^= 'w' ^ 'b';
  for (std::string& move : line.moves) {
    for (const int i : {0, 2}) move[i] = static_cast<char>('a' + 'i' - move[i]);
    for (const int i : {1, 3}) move[i] = static_cast<char>('0' + '9' - move[i]);
  }
  if (line.outcome.starts_with("1-0") || line.outcome.starts_with("0-1"))
    std::swap(line.outcome[0], line.outcome[2]);
  return line;
}

void check_in_every_orientation(const Line& original, std::string_view rule) {
  for (const Line& line : {original, mirrored(original), swapped(original), mirrored(swapped(original))}) {
    INFO(line.fen);
    CHECK_THAT(outcome_of(*line.played(rule)), Catch::StartsWith(line.outcome));
  }
}

Line reference_line(const nlohmann::json& entry) {
  return {entry["fen"], entry["moves"], entry.value("result", "") + " " + entry.value("reason", "")};
}

Texts refused_moves(const game::Game& game) {
  const Texts legal = game.legal();
  Texts refused;
  for (const Move move : legal_moves(parse_fen(game.fen()))) {
    if (std::ranges::find(legal, to_iccs(move)) == legal.end()) refused.push_back(to_iccs(move));
  }
  return sorted(refused);
}

// "a8a9 perpetual_check d9".
std::string warnings_of(const game::Game& game) {
  std::string text;
  for (const game::Warning& warning : game.warnings()) {
    text += warning.move + " " + std::string(name_of(warning.reason));
    for (const std::string& point : warning.points) text += " " + point;
  }
  return text;
}

constexpr const char* kCheckFen = "3k5/R8/9/9/9/9/8p/9/9/5K3 w";
constexpr const char* kCheckLap = "a8a9 d9d8 a9a8 d8d9 ";
constexpr const char* kChaseFen = "3k5/9/1c7/9/9/R8/9/9/9/4K4 w";
constexpr const char* kChaseLap = "a4b4 b7a7 b4a4 a7b7 ";

}  // namespace

TEST_CASE("the third occurrence is judged by what each side did") {
  const auto [about, fen, lap, outcome] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"idle moves", std::string(kStandardFen), "h0g2 h9g7 g2h0 g7h9 ", "1/2-1/2 repetition"},
      {"checks", kCheckFen, kCheckLap, "0-1 perpetual_check"},
      {"a check and an idle move", "3k5/9/R8/9/9/9/8p/9/9/5K3 w", "a7a9 d9d8 a9a7 d8d9 ",
       "1/2-1/2 repetition"},
      {"an unprotected cannon", kChaseFen, kChaseLap, "0-1 perpetual_chase"},
      {"a protected cannon", "3k5/9/1c5r1/9/9/R8/9/9/9/4K4 w", kChaseLap, "1/2-1/2 repetition"},
      {"a pinned protector", "4k4/9/1c2r4/9/9/R8/9/9/4R4/3K5 w", kChaseLap, "0-1 perpetual_chase"},
      {"an exchange offer", "3k5/9/1r7/9/9/R8/9/9/9/4K4 w", kChaseLap, "1/2-1/2 repetition"},
      {"a cannon after a protected chariot", "3k5/9/1r5r1/9/PP7/9/9/C8/9/4K4 w", "a2b2 b7a7 b2a2 a7b7 ",
       "0-1 perpetual_chase"},
      {"a pawn across the river", "3k5/9/9/R8/9/1p7/9/9/9/4K4 w", "a6b6 b4a4 b6a6 a4b4 ",
       "0-1 perpetual_chase"},
      {"a pawn as the chaser", "3k5/9/1c7/P8/9/9/9/9/9/4K4 w", "a6b6 b7a7 b6a6 a7b7 ", "1/2-1/2 repetition"},
  }));
  INFO(about);
  check_in_every_orientation({fen, split(lap + lap), outcome}, "wxf");
}

TEST_CASE("a perpetual check is warned of for one lap and then refused") {
  const auto game = Line{kCheckFen, split("a8a9 d9d8 a9a8")}.played("wxf-refuse");
  for (const auto& [move, warning] :
       std::vector<std::pair<std::string, std::string>>{{"d8d9", ""},
                                                        {"a8a9", "a8a9 perpetual_check d9"},
                                                        {"d9d8", ""},
                                                        {"a9a8", "a9a8 perpetual_check d8"},
                                                        {"d8d9", ""}}) {
    CHECK(warnings_of(*game) == warning);
    CHECK(refused_moves(*game).empty());
    play_all(*game, {move});
  }
  CHECK(outcome_of(*game) == "* none");
  CHECK(warnings_of(*game).empty());
  REQUIRE(refused_moves(*game) == Texts{"a8a9"});
  CHECK(game->objection("a8a9")->detail == "perpetual_check");
  CHECK(game->objection("a8a9")->points == Texts{"d9"});
  CHECK_THAT(game->objection("a8a9")->message, Catch::Contains("checking the general on d9"));

  for (int ply = 0; ply < 4; ++ply) game->take_back();
  CHECK(refusal_of(*game, "a8a9") == "none");
  CHECK(warnings_of(*game) == "a8a9 perpetual_check d9");
}

TEST_CASE("the move that would complete a perpetual chase is refused, or under wxf warned of") {
  const Line line{"3k5/9/c8/9/9/R8/9/9/9/4K4 b", split("a7b7 a4b4 b7a7 b4a4 a7b7 a4b4 b7a7")};
  const auto refusing = line.played("wxf-refuse");
  REQUIRE(refused_moves(*refusing) == Texts{"b4a4"});
  CHECK(refusing->objection("b4a4")->detail == "perpetual_chase");
  CHECK(refusing->objection("b4a4")->points == Texts{"a7"});
  CHECK_THAT(refusing->objection("b4a4")->message, Catch::Contains("chasing the cannon on a7"));

  const auto strict = line.played("wxf");
  CHECK(warnings_of(*strict) == "b4a4 perpetual_chase a7");
  play_all(*strict, {"b4a4"});
  CHECK(outcome_of(*strict) == "0-1 perpetual_chase");
  CHECK(warnings_of(*strict).empty());
}

TEST_CASE("no repetition is refused that the no-capture limit ends first") {
  const Texts moves = split("a7b7 a4b4 b7a7 b4a4 a7b7 a4b4 b7a7 b4a4");
  const Line line{"3k5/9/c8/9/9/R8/9/9/9/4K4 b - - 92 70", moves};
  CHECK(outcome_of(*line.played("wxf-refuse")) == "1/2-1/2 no_capture_limit");
}

TEST_CASE("in random shuffling the two rules agree, and taking back restores refusals and warnings") {
  std::mt19937 random(7);
  std::map<game::Reason, int> endings;
  for (int round = 0; round < 1500; ++round) {
    Line line{to_fen(naive::random_position(random, 5))};
    const auto strict = line.played("wxf");
    const auto refusing = line.played("wxf-refuse");
    while (!strict->outcome().over() && line.moves.size() < 16) {
      const Texts legal = strict->legal();
      std::string move = legal[random() % legal.size()];
      if (line.moves.size() >= 2) {
        const std::string& own_last = line.moves[line.moves.size() - 2];
        const std::string back = own_last.substr(2) + own_last.substr(0, 2);
        if (!strict->objection(back)) move = back;
      }
      const int mover = strict->turn();
      const std::string refusal = refusal_of(*refusing, move);
      const std::string warnings = warnings_of(*strict);
      line.moves.push_back(move);
      strict->play(move);
      const game::Outcome outcome = strict->outcome();
      const bool lost_by_it = outcome == game::loss_for(mover, outcome.reason);
      REQUIRE(refusal == (lost_by_it ? name_of(outcome.reason) : "none"));
      if (lost_by_it) {
        REQUIRE_THAT(warnings, Catch::Contains(move));
        strict->take_back();
        REQUIRE(warnings_of(*strict) == warnings);
        strict->play(move);
      } else {
        refusing->play(move);
      }
    }
    ++endings[strict->outcome().reason];
    line.outcome = outcome_of(*strict);
    check_in_every_orientation(line, "wxf");
  }
  CHECK(endings[game::Reason::repetition] > 100);
  CHECK(endings[game::Reason::perpetual_check] > 0);
  CHECK(endings[game::Reason::perpetual_chase] > 0);
}

TEST_CASE("the reference endings hold in every orientation") {
  for (const auto& entry : reference_cases("xiangqi/endings.jsonl")) {
    INFO(entry["id"]);
    check_in_every_orientation(reference_line(entry), "wxf");
  }
}

TEST_CASE("the disputed reference cases get this procedure's verdict") {
  for (const auto& entry : reference_cases("xiangqi/disputed.jsonl")) {
    INFO(entry["id"]);
    check_in_every_orientation({entry["fen"], entry["moves"], entry["verdicts"]["rules_md"]}, "wxf");
  }
}

TEST_CASE("the reference refusals hold") {
  for (const auto& entry : reference_cases("xiangqi/refuse.jsonl")) {
    INFO(entry["id"]);
    check_in_every_orientation(reference_line(entry), "wxf-refuse");
    const auto game = reference_line(entry).played("wxf-refuse");
    if (game->outcome().result != game::Result::draw) CHECK(refused_moves(*game) == sorted(entry["refused"]));
  }
}

TEST_CASE("whoever loses a reference game by repeating one lap was warned in time") {
  for (const auto& entry : reference_cases("xiangqi/endings.jsonl")) {
    const Line line = reference_line(entry);
    const auto half = line.moves.begin() + static_cast<int>(line.moves.size() / 2);
    if (!std::equal(line.moves.begin(), half, half, line.moves.end())) continue;
    INFO(entry["id"]);
    const auto game = Line{line.fen, {line.moves.begin(), half}}.played("wxf");
    for (auto move = half; move != line.moves.end(); ++move) {
      const std::string lost = game->turn() == 0 ? "0-1 perpetual" : "1-0 perpetual";
      CHECK((warnings_of(*game).find(*move) != std::string::npos) == line.outcome.starts_with(lost));
      game->play(*move);
    }
  }
}

}  // namespace qiguan::xiangqi
