#include "server/words/filter.hpp"

#include <algorithm>
#include <cctype>
#include <random>
#include <string>
#include <vector>

#include <catch2/catch.hpp>

namespace qiguan::words {
namespace {

TEST_CASE("a listed word is starred however it is disguised") {
  const Filter filter("笨蛋\nidiot\nДурак\n");
  CHECK(filter.mask("你这个笨蛋！") == "你这个**！");
  CHECK(filter.mask("IdIoT") == "*****");
  CHECK(filter.mask("ＩＤＩＯＴ") == "*****");
  CHECK(filter.mask("ⓘⓓⓘⓞⓣ 𝐈𝐃𝐈𝐎𝐓 ídïot дУРАК") == "***** ***** ***** *****");
  CHECK(filter.mask("i d.i-o_t") == "* *.*-*_*");
  CHECK(filter.mask("id\u200Bio\u00ADt") == "**\u200B**\u00AD*");
  CHECK(filter.mask("笨　蛋，笨、蛋，笨😀蛋，笨丶蛋，笨\n蛋") == "*　*，*、*，*😀*，*丶*，*\n*");
  CHECK(filter.mask("笨\u3164\uFE0F蛋") == "*\u3164\uFE0F*");
  CHECK(filter.mask("你是idiot吗 idiot99 a笨蛋b") == "你是*****吗 *****99 a**b");
}

TEST_CASE("innocent text comes back as typed") {
  const Filter filter("ass\nshit\nhell\nwhore\n250\n笨蛋\nバカ\n바보\n");
  const std::string text =
      GENERATE("a classic assault", "PASS", "cl\u200Bass", "this hit", "was sure", "as soon", "let's hit it",
               "he’ll win", "who're you", "rated 1250", "笨鸟下蛋", "ハカ", "바본",
               "<b>\"好棋\"</b>\n👨‍👩‍👧", "cut \xE4\xB8", "");
  CHECK(filter.mask(text) == text);
  CHECK(filter.mask("'ass' hell's 250") == "'***' ****'s ***");
}

TEST_CASE("overlapping and nested words are all starred") {
  CHECK(Filter("甲乙\n乙丙\n").mask("甲乙丙丁") == "***丁");
  CHECK(Filter("甲乙丙丁\n乙丙\n").mask("甲乙丙戊") == "甲**戊");
  CHECK(Filter("bad move\nmove\n").mask("sinbad move") == "sinbad ****");
}

TEST_CASE("a listed word keeps the signs that spell it, and loses those that only join or end it") {
  const Filter filter("a$$\n🖕\nhalf-wit\n\"笨蛋\",\n-----\n");
  CHECK(filter.size() == 4);
  CHECK(filter.mask("a move, A $ $, 🖕") == "a move, * * *, *");
  CHECK(filter.mask("halfwit half wit 笨蛋 -----") == "******* **** *** ** -----");
}

TEST_CASE("a word is found in either Chinese script, whichever the list has") {
  CHECK(Filter("坏东西\n腦殘\n").mask("壞東西，壞东西，脑残，東西") == "***，***，**，東西");
  CHECK(Filter("坏东西\n壞東西\n").size() == 1);
}

TEST_CASE("a list may have separators, levels and ids") {
  const std::string list = GENERATE(
      "bad move|1\n笨蛋|2\n", "bad move,笨蛋", "bad move,1.0\n笨蛋，２", "bad move，笨蛋、\n",
      "bad move; 笨蛋;", "bad move|1|笨蛋|2||", "bad move\t1\n笨蛋\t10", "1001,bad move,1\n1002,笨蛋,3\n",
      "\"bad move\",\"1\"\n\"笨蛋\",\"2\"", "bad move 1\n\n笨蛋 2\n", "bad move:1\n笨蛋:2",
      "bad move={BANNED}\n笨蛋=**\n", "[\"bad move\", \"笨蛋\"]\n", "[\n  \"bad move\",\n  \"笨蛋\"\n]");
  CAPTURE(list);
  const Filter filter(list);
  CHECK(filter.size() == 2);
  CHECK(filter.mask("1 bad move, 2 笨蛋, 1001") == "1 *** ****, 2 **, 1001");
}

TEST_CASE("a comment in a list adds no word") {
  CHECK(Filter("# insults, names\n笨蛋\n").mask("insults, names") == "insults, names");
}

TEST_CASE("a number that is a word, or part of one, stays so") {
  CHECK(Filter("38|1\n250,748\n").mask("38 1 250 748") == "** 1 *** ***");
  CHECK(Filter("甲,乙,250,丙,丁").mask("250") == "***");
  CHECK(Filter("room 13\n笨蛋\n").mask("room, room 13") == "room, **** **");
}

TEST_CASE("in a name, underscores, digits and capitals part the words") {
  const Filter filter("ass\n笨蛋\n");
  for (const char* name : {"big_ass", "ass99", "1ass1", "BigAssCannon", "a_s_s", "大笨_蛋"}) {
    CHECK(filter.finds_in_name(name));
  }
  for (const char* name : {"Classic_99", "ASSASSIN", "BassPlayer", "was_sad", ""}) {
    CHECK_FALSE(filter.finds_in_name(name));
  }
}

TEST_CASE("a list that is no list of words is refused with its line") {
  CHECK(Filter(std::string(Filter::kMaxWordLetters, 'a')).size() == 1);
  CHECK_THROWS_WITH(Filter("ok\n\n" + std::string(Filter::kMaxWordLetters + 1, 'a')),
                    Catch::Contains("line 3 has more than 256 letters"));
  CHECK_THROWS_WITH(Filter(std::string("ok\na\0b", 6)), Catch::Contains("line 2 is not text"));
}

// In these texts x and y stand for Chinese characters, and ~ for a zero-width space.
std::string spelled_out(const std::string& text) {
  std::string utf8;
  for (const char letter : text) {
    utf8 += letter == 'x' ? "甲" : letter == 'y' ? "乙" : letter == '~' ? "\u200B" : std::string(1, letter);
  }
  return utf8;
}

bool joins_latin(const std::string& text, int at, int step) {
  const auto latin = [&](int index) {
    return index >= 0 && index < std::ssize(text) &&
           std::string("abAB").find(text[index]) != std::string::npos;
  };
  int neighbour = at + step;
  while (neighbour >= 0 && neighbour < std::ssize(text) && text[neighbour] == '~') neighbour += step;
  return latin(at) && latin(neighbour);
}

std::string masked_naively(const std::vector<std::string>& list, const std::string& text) {
  std::string letters;
  std::vector<int> places;
  for (int at = 0; at < std::ssize(text); ++at) {
    if (std::isalpha(text[at]) == 0) continue;
    letters += static_cast<char>(std::tolower(text[at]));
    places.push_back(at);
  }
  std::string masked = text;
  for (const std::string& word : list) {
    for (auto at = letters.find(word); at != std::string::npos; at = letters.find(word, at + 1)) {
      if (joins_latin(text, places[at], -1) || joins_latin(text, places[at + word.size() - 1], 1)) continue;
      for (std::size_t index = at; index < at + word.size(); ++index) masked[places[index]] = '*';
    }
  }
  return masked;
}

TEST_CASE("the filter agrees with trying every word at every place") {
  std::mt19937 random(7);
  const auto draw = [&](std::string_view alphabet, std::size_t longest) {
    std::string text(1 + random() % longest, ' ');
    std::ranges::generate(text, [&] { return alphabet[random() % alphabet.size()]; });
    return text;
  };
  int starred = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> list(1 + random() % 12);
    std::string lines;
    for (std::string& word : list) lines += spelled_out(word = draw("abxy", 6)) + '\n';
    const Filter filter(lines);
    for (int sample = 0; sample < 20; ++sample) {
      const std::string text = draw("abABxyxy .!~", 40);
      const std::string expected = masked_naively(list, text);
      CAPTURE(list, text);
      REQUIRE(filter.mask(spelled_out(text)) == spelled_out(expected));
      starred += expected == text ? 0 : 1;
    }
  }
  CHECK(starred > 2000);
}

}  // namespace
}  // namespace qiguan::words
