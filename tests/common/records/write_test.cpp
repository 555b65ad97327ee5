#include "common/records/write.hpp"

#include <array>
#include <catch2/catch.hpp>
#include <random>

#include "common/catalog.hpp"
#include "common/records/drawings.hpp"
#include "common/text/converter.hpp"
#include "common/text/utf8.hpp"
#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

std::string awkward_text(std::mt19937& random) {
  constexpr std::array kPieces{"\"",        "\\",
                               "]",         "[",
                               "\"]",       "{",
                               "}",         "(",
                               ")",         ";",
                               "\n",        "\r\n",
                               "\n\n",      "|",
                               "||",        "&",
                               "&amp;",     "&#91;",
                               ":",         "%",
                               " ",         "\t",
                               "<b>",       "'",
                               "”]",        "[/DhtmlXQ_comment1]",
                               "[DhtmlXQ]", "\n[Event \"x\"]\n",
                               "(;B[hh])",  "1-0",
                               "炮二平五",  "许",
                               "é",         "😀",
                               "\xFF",      "\x01",
                               "\u3000",    "\uFEFF",
                               "START{",    "\nPiskvorky",
                               "word"};
  std::string text;
  for (auto count = random() % 6; count > 0; --count) text += kPieces.at(random() % kPieces.size());
  return text;
}

Record random_record(std::string_view name, std::mt19937& random) {
  const game::Kind& kind = *game::kind_named(name);
  const auto pick = [&](const auto& list) { return list[random() % list.size()]; };
  auto start = kind.start(kind.rules.front(), kind.standard_fen);
  Record record;
  record.game = name;
  if (random() % 2 == 0) {
    for (auto count = 1 + random() % 4; count > 0; --count) start->play(pick(start->legal()));
    record.start = start->fen();
    if (name == kXiangqi) record.start.replace(record.start.find(" - - "), std::string::npos, " - - 0 1");
  }
  for (const char* tag : {"Event", "Black", "Termination", "movelist", "Own_tag"})
    record.set_tag(tag, awkward_text(random));
  record.set_tag("Result", pick(std::array{"", "1-0", "0-1", "1/2-1/2", "*", "adjourned", "W", "B+R"}));
  if (random() % 3 == 0) record.set_tag("Termination", "resignation");

  std::vector<std::unique_ptr<game::Game>> games;
  games.push_back(std::move(start));
  for (auto count = random() % 50; count > 0; --count) {
    const auto parent = static_cast<NodeId>(random() % 4 == 0 ? random() % games.size() : games.size() - 1);
    if (games[parent]->legal().empty()) continue;
    const std::string move = pick(games[parent]->legal());
    games.push_back(games[parent]->clone());
    games.back()->play(move);
    record.add_move(parent, move);
  }
  for (NodeId node = 0; node < games.size(); ++node) {
    if (random() % 4 == 0) record.add_comment(node, awkward_text(random));
    if (name == kGomoku && random() % 9 == 0) record.add_mark(node, {"LB", "aa:" + awkward_text(random)});
    if (random() % 12 == 0)
      record.add_comment(node, pick(std::array{"[%cal Ga1b2]", "[%csl Ga1]", "[%cal ]"}));
    for (const char* shape : {"a1", "i9", "h2e2", "a9i1"}) {
      if (random() % 6 == 0) record.add_mark(node, mark_of_shape(name, shape).value());
    }
  }
  return record;
}

TEST_CASE("writing and then reading gives the same trees, in every format") {
  const std::string_view game = GENERATE(kXiangqi, kGomoku);
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const std::array records{random_record(game, random), random_record(game, random),
                             random_record(game, random)};
    for (const Format format : formats_for(game)) {
      FileWriter writer(format);
      std::string file;
      for (const Record& record : records) file += writer.add(record);
      file += writer.finish();
      CAPTURE(seed, file);
      const std::vector<Entry> entries = read_all(file);
      REQUIRE(entries.size() == records.size());
      for (std::size_t index = 0; index < records.size(); ++index) {
        const auto* read = std::get_if<Record>(&entries[index]);
        REQUIRE((read != nullptr && *read == records.at(index)));
      }
    }
  }
}

TEST_CASE("arrows and circles are SGF's marks, and travel in the comments of PGN") {
  const Record game = only_game("1. h2e2 {centre [%csl Ge2][%cal Gh0g2,Gb0c2]} h9g7 {[%cal Rh9g7]} *");
  CHECK(game.comment(1) == "centre");
  CHECK(game.marks(1) == std::vector<Tag>{{"CR", "eh"}, {"AR", "hj:gh"}, {"AR", "bj:ch"}});
  CHECK(game.comment(2) == "[%cal Rh9g7]");
  CHECK(game.warnings.empty());
  CHECK(mark_of_shape(kGomoku, "a15o1") == Tag{"AR", "aa:oo"});
  for (const char* shape : {"", "j1", "a10", "a1a1", "a1b2c3", "a"}) CHECK(!mark_of_shape(kXiangqi, shape));
}

TEST_CASE("records differ in any part, but not in the order of building") {
  const Record record = only_game("(;PB[A]PW[B];B[hh](;W[ig]C[x])(;W[ih]))");
  CHECK((record == only_game("(;PW[B]PB[A];B[hh](;W[ig]C[x])(;W[ih]))")));
  for (const char* other : {"(;PB[A];B[hh](;W[ig]C[x])(;W[ih]))", "(;PB[A]PW[B];B[hh](;W[ig])(;W[ih]))",
                            "(;PB[A]PW[B];B[hh](;W[ih])(;W[ig]C[x]))", "(;PB[A]PW[B];B[hh];W[ig]C[x])",
                            "(;PB[A]PW[B]AB[aa];B[hh](;W[ig]C[x])(;W[ih]))"}) {
    CHECK((record != only_game(other)));
  }
}

TEST_CASE("each format is written as other programs expect it") {
  const Record game = only_game("[Red \"A \\\"B\\\"\"]\n1. h2e2 {a &#125;} h9g7 (1... h7e7) 2. h0g2 1-0");
  CHECK(write(game, Format::pgn) ==
        "[Game \"Chinese Chess\"]\n[Red \"A \\\"B\\\"\"]\n[Result \"1-0\"]\n[Format \"Chinese\"]\n\n"
        "1. 炮二平五 {a &#125;}\n1. ... 马8进7 (1. ... 炮8平5)\n2. 马二进三\n1-0\n");
  CHECK_THAT(write(game, Format::pgn_wxf), Catch::Contains("[Format \"WXF\"]") && Catch::Contains("2. H2+3"));
  CHECK_THAT(write(game, Format::pgn_iccs),
             Catch::Contains("[Format \"ICCS\"]") && Catch::Contains("2. H0-G2"));
  CHECK_THAT(write(game, Format::dhtmlxq),
             Catch::Contains("[DhtmlXQ_movelist]774770627967[") &&
                 Catch::Contains("[DhtmlXQ_move_0_2_1]7242[") && Catch::Contains("_result]红胜[") &&
                 Catch::Contains("]0919293949596979891777062646668600102030405060708012720323436383["));
  Record gomoku;
  gomoku.game = kGomoku;
  gomoku.set_player(1, "a]b\\");
  gomoku.set_tag("Result", "1-0");
  gomoku.set_tag("Termination", "timeout");
  gomoku.add_move(gomoku.add_move(kRoot, "h8"), "i9");
  CHECK(write(gomoku, Format::sgf) == "(;GM[4]FF[4]CA[UTF-8]SZ[15]PW[a\\]b\\\\]RE[B+T]\n;B[hh];W[ig])\n");
}

TEST_CASE("pgn-gbk is GBK with Black's digits in full width, and loses no character") {
  const Record game = only_game("[Red \"𠮷 €1\"]\n1. h2e2 {第2局 😀\U000E0041} h9g7");
  const std::string text = write(game, Format::pgn_gbk);
  CHECK_THAT(text, Catch::Contains("[Red \"&#134071; &#8364;1\"]") &&
                       Catch::Contains("1. 炮二平五 {第2局 &#128512;&#917569;}\n1. ... 马８进７\n"));
  CHECK(file_bytes(text, Format::pgn_gbk) == testing::encoded(text, "GBK"));
  CHECK(file_bytes(text, Format::pgn) == text);

  Record every = game;
  std::string characters = "all: ";
  for (char32_t code = 0xA1; code < 0x10000; ++code) text::append_character(characters, code);
  every.add_comment(2, characters);
  std::string decoded;
  text::Converter(text::Encoding::gbk)
      .append(file_bytes(write(every, Format::pgn_gbk), Format::pgn_gbk), false, decoded);
  CHECK((only_game(decoded) == every));
}

TEST_CASE("formats have names, and fit their games") {
  CHECK(format_named("PGN_wxf") == Format::pgn_wxf);
  CHECK(format_named("ubb") == Format::dhtmlxq);
  CHECK_FALSE(format_named("xqf"));
  CHECK_FALSE(format_named(""));
  CHECK(formats_for(kGomoku) == std::vector{Format::sgf, Format::json});
  for (const std::string_view game : {kXiangqi, kGomoku}) {
    CHECK(default_format(game) == formats_for(game).front());
    for (const Format format : formats_for(game)) CHECK(format_named(name_of(format)) == format);
  }
  CHECK(file_extension(Format::pgn_iccs) == "pgn");
  CHECK(media_type(Format::json) == "application/json");
}

TEST_CASE("what cannot be written is refused") {
  Record game = only_game("h2e2");
  CHECK_THROWS_WITH(write(game, Format::sgf),
                    Catch::StartsWith("sgf cannot hold a game of xiangqi; use pgn"));
  FileWriter writer(Format::json);
  writer.add(game);
  CHECK_THROWS_WITH(writer.add(only_game("(;B[hh])")), Catch::Contains("both xiangqi and gomoku"));
  game.add_move(1, "h2e2");
  CHECK_THROWS_WITH(write(game, Format::pgn), "ply 2 (h2e2) cannot be played");
  game.start = "junk";
  CHECK_THROWS_AS(write(game, Format::pgn), RecordError);
  game.set_tag("two words", "x");
  CHECK_THROWS_WITH(write(game, Format::pgn), Catch::Contains("name of a tag"));
}

}  // namespace
}  // namespace qiguan::records
