#include "common/xiangqi/notation.hpp"

#include <catch2/catch.hpp>
#include <random>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/movegen.hpp"
#include "common/xiangqi/read_move.hpp"
#include "tests/common/game/support.hpp"
#include "tests/common/xiangqi/naive_rules.hpp"

namespace qiguan::xiangqi {

using namespace testing;

namespace {

constexpr std::string_view kBlackFirst = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b";
constexpr std::string_view kTandems = "5k3/9/9/R8/9/2B6/R8/9/9/2B1K4 w";
constexpr std::string_view kThreePawns = "5k3/9/1P7/1P7/1P7/9/9/9/9/4K4 w";
constexpr std::string_view kTwoPairs = "5k3/9/1P5P1/9/1P5P1/9/9/9/9/4K4 w";

// The move in ICCS, or the problem.
std::string reading_of(const Position& position, std::string_view text) {
  const MoveReading reading = read_move(position, text);
  return reading.ok() ? to_iccs(reading.move) : reading.problem;
}

}  // namespace

TEST_CASE("moves are named in Chinese and WXF") {
  const auto [fen, move, names] = GENERATE(table<std::string_view, std::string, std::string>({
      {kStandardFen, "b2d2", "炮八平六 C8.6"},
      {kBlackFirst, "h9g7", "马8进7 H8+7"},
      {kTandems, "a6a4", "前车退二 R+-2"},
      {kTandems, "a3c3", "后车平七 R-.7"},
      {kTandems, "c4a2", "相七退九 E7-9"},
      {kThreePawns, "b6a6", "中兵平九 Pb.9"},
      {kTwoPairs, "b7b8", "三兵进一 Pc+1"},
  }));
  const Position position = parse_fen(fen);
  CHECK(to_chinese(position, *parse_iccs(move)) + " " + to_wxf(position, *parse_iccs(move)) == names);
}

TEST_CASE("the reference moves are written and read") {
  for (const Texts& row : reference_rows("xiangqi/notation.tsv")) {
    INFO(row[0] << " " << row[1]);
    const Position position = parse_fen(row[0]);
    const Move move = *parse_iccs(row[1]);
    CHECK(to_chinese(position, move) == row[2]);
    CHECK(reading_of(position, row[2]) == row[1]);
    CHECK(reading_of(position, to_wxf(position, move)) == row[1]);
    if (!row[3].empty()) CHECK(to_wxf(position, move) == row[3]);
  }
}

TEST_CASE("every written move reads back, also with more text behind it") {
  std::mt19937 random(6);
  int lettered_pawns = 0;
  for (int round = 0; round < 1000; ++round) {
    const Position position = naive::random_position(random, 3 + 2 * (round % 4));
    for (const Move move : legal_moves(position)) {
      const std::string wxf = to_wxf(position, move);
      lettered_pawns += wxf[1] >= 'a' ? 1 : 0;
      for (const std::string& text : {to_chinese(position, move), wxf, to_iccs(move)}) {
        if (reading_of(position, text) != to_iccs(move) || move_length(text + "12.") != text.size()) {
          FAIL(to_fen(position) << " " << to_iccs(move) << " " << text << ": " << reading_of(position, text));
        }
      }
    }
  }
  CHECK(lettered_pawns > 200);
}

TEST_CASE("moves are read as people type them") {
  const auto [fen, move, texts] = GENERATE(table<std::string_view, std::string, std::string>({
      {kStandardFen, "h2e2",
       "H2-E2 H2E2 h2-e2 ｈ２ｅ２ C2=5 c2.5 Ｃ２＝５ Ｃ２．５ 砲二平五 包2平5 炮２平五 Che2 Che2+"},
      {kStandardFen, "h0g2", "N2+3 h2+3 Ｈ２＋３ 傌二進三 馬二进三 Hg2 Ng2"},
      {kStandardFen, "c0e2", "B7+5 e7+5 象七进五 Ece2"},
      {kStandardFen, "b2b9", "炮八进七 Cxb9"},
      {kStandardFen, "h2h1", "C2-1 Ｃ２－１ C2–1 C2−1"},
      {kStandardFen, "e0e1", "帥五進一 将五进一 k5+1"},
      {kStandardFen, "e3e4", "卒五进一 e4"},
      {kBlackFirst, "h9g7", "马８进７ 傌８進７ 马八进七 n8+7"},
      {kBlackFirst, "a9a8", "車１進１ 俥1进1 r1+1"},
      {kBlackFirst, "d9e8", "仕４进５ a4+5"},
      {kTandems, "a6a5", "R+-1 +R-1 +r-1 前俥退一 车前退一 R6a5"},
      {kTandems, "a3b3", "後車平八 -R=8 r-.8 R3b3"},
      {kTandems, "a6a9", "车九进三"},  // the rear chariot cannot get past the front one
      {kTandems, "c4e2", "前相退五 e+-5 相七退五"},
      {kThreePawns, "b6c6", "中兵平七 二兵平七 Pb.7 PB=7 P..7 28=7 中八平七 2P.7"},
      {kThreePawns, "b7b8", "前兵进一 一兵进一 P++1 兵八进一 18+1"},
      {kThreePawns, "b5a5", "后兵平九 三兵平九 P-.9"},
      {kTwoPairs, "b7b8", "前八进一 前兵八进一 +8+1 18+1 三兵进一"},
      {kTwoPairs, "h5g5", "后二平三 后兵平三 二兵平三"},
      {"5k3/9/9/9/9/1C7/9/1C7/9/4K4 w", "b2c2", "C2c2"},
  }));
  for (const std::string& text : split(texts)) {
    INFO(text);
    CHECK(reading_of(parse_fen(fen), text) == move);
    CHECK(move_length(text + " 2.") == text.size());
  }
}

TEST_CASE("a move that cannot be read says why") {
  using enum MoveReading::Status;
  const auto [fen, text, status, words] =
      GENERATE(table<std::string_view, std::string, MoveReading::Status, std::string>({
          {kStandardFen, "", not_a_move, "not a move"},
          {kStandardFen, "炮二平", not_a_move, "not a move"},
          {kStandardFen, "炮二平五五", not_a_move, "not a move"},
          {kStandardFen, "C2.0", not_a_move, "not a move"},
          {kStandardFen, "炮二平\xE4\xBA", not_a_move, "not a move"},
          {kStandardFen, "炮三平五", illegal, "Red has no cannon on file 3"},
          {kStandardFen, "前炮平五", illegal, "no cannon in that place"},
          {kStandardFen, "马二进四", illegal, "leg is blocked on g0"},
          {kStandardFen, "马二平三", illegal, "horse on h0 has no such move"},
          {kStandardFen, "车一退一", illegal, "chariot on i0 has no such move"},
          {kStandardFen, "h7e7", illegal, "Red is to move"},
          {kTandems, "Ha1", illegal, "Red has no horse"},
          {kTandems, "帅五平四", illegal, "would face"},
          {kTandems, "车九平八", ambiguous, "前车平八 (R+.8, a6b6) or 后车平八 (R-.8, a3b3)"},
          {kTandems, "Rb3b3", illegal, "no chariot"},
          {kTandems, "Ra5", ambiguous, "a6a5"},
          {kTwoPairs, "前兵进一", ambiguous, "一兵进一 (Pa+1, h7h8) or 三兵进一 (Pc+1, b7b8)"},
      }));
  INFO(text);
  const MoveReading reading = read_move(parse_fen(fen), text);
  CHECK(reading.status == status);
  CHECK_THAT(reading.problem, Catch::Contains(words));
}

TEST_CASE("what surrounds moves in a record is not taken for one") {
  CHECK(move_length("炮2平32.兵三进一") == std::string_view("炮2平3").size());
  for (const std::string& text :
       split("1. 21.23=4 12-1 1-0 1/2-1/2 * ... 中炮进三兵 马二后三 炮二相二 1炮二平五 B12 "
             "2001.5 START{ c2-e h2e C2.")) {
    INFO(text);
    CHECK(move_length(text) == 0);
  }
}

TEST_CASE("the numerals of a Chinese move suggest its side") {
  CHECK(side_suggested("炮二平五") == kRed);
  CHECK(side_suggested("二卒平４") == kBlack);
  CHECK_FALSE(side_suggested("C2.5"));
  CHECK_FALSE(side_suggested("h2e2"));
}

}  // namespace qiguan::xiangqi
