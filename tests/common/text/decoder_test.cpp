#include "common/text/decoder.hpp"

#include <catch2/catch.hpp>

#include "common/text/utf8.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::text {
namespace {

using testing::encoded;
using testing::repeated;

constexpr const char* kSimplified = "红方：李明\n1. 炮二平五 马８进７\n2. 马二进三 车９平８\n";
constexpr const char* kTraditional = "[Event \"爭功\"]\n1. 炮二平五 馬８進７\n2. 馬二進三 車９平８\n";

TEST_CASE("each encoding is recognised from the text") {
  const char* encoding = GENERATE("UTF-8", "GBK", "UTF-16", "UTF-16LE", "UTF-16BE");
  CAPTURE(encoding);
  CHECK(to_utf8(encoded(kSimplified, encoding)) == kSimplified);
  CHECK(to_utf8(encoded(kTraditional, encoding)) == kTraditional);
  CHECK(to_utf8(encoded(std::string("\uFEFF") + kSimplified,
                        encoding == std::string("GBK") ? "GB18030" : encoding)) == kSimplified);
}

TEST_CASE("GBK and Big5 are told apart, with or without moves") {
  CHECK(to_utf8(encoded(kTraditional, "BIG5")) == kTraditional);
  CHECK(to_utf8(encoded("笨蛋\n騙子\n作弊\n", "BIG5")) == "笨蛋\n騙子\n作弊\n");
  CHECK(to_utf8(encoded("笨蛋\n骗子\n作弊\n", "GBK")) == "笨蛋\n骗子\n作弊\n");
}

TEST_CASE("text too short for uchardet is decoded too") {
  const std::string text = GENERATE("炮二平五", "傌2進3", "車9平8", "砲二進二", "馬六進八 砲1進4",
                                    "外掛\n代練\n", "傻瓜", "[Red \"胡榮華\"]\n1. h2e2");
  const char* encoding = GENERATE("UTF-8", "GBK", "BIG5");
  CAPTURE(encoding);
  CHECK(to_utf8(encoded(text, encoding)) == text);
}

TEST_CASE("a name that passes for another encoding does not change the file's") {
  const std::string text = std::string(kTraditional) + "[Red \"楊官璘\"]\n車9平8\n";
  CHECK(to_utf8(encoded(text, "GBK")) == text);
}

TEST_CASE("well-formed UTF-8 stays as it is") {
  const std::string text = repeated(GENERATE("é", "ѧϰ", "ʵս", "ƽ棋", "哈"), 50);
  CHECK(to_utf8(text) == text);
}

TEST_CASE("Western text is not taken for Chinese") {
  CHECK(to_utf8(encoded("José Müller, Köln\n", "WINDOWS-1252")) == "José Müller, Köln\n");
  CHECK(to_utf8("José\n") == "José\n");
}

TEST_CASE("a line of GBK that happens to be valid UTF-8 stays GBK") {
  REQUIRE(is_utf8(encoded("茅台", "GBK")));
  for (const std::string& text : {std::string("茅台\n") + kSimplified, kSimplified + std::string("茅台\n")}) {
    CHECK(to_utf8(encoded(text, "GBK")) == text);
  }
}

TEST_CASE("the first Chinese character may come late") {
  const std::string text = repeated("only ASCII so far\n", 10'000) + kTraditional;
  CHECK(to_utf8(encoded(text, GENERATE("GBK", "BIG5"))) == text);
}

TEST_CASE("files of different encodings that were joined are each decoded") {
  const std::string bytes =
      encoded(kSimplified, "GBK") + encoded(kTraditional, "BIG5") + "\uFEFF" + kSimplified;
  CHECK(to_utf8(bytes) == std::string(kSimplified) + kTraditional + kSimplified);
  const std::string move = "馬二進三\n";
  CHECK(to_utf8(encoded(move, "BIG5") + encoded(move, "GBK") + move + encoded(move, "BIG5")) ==
        repeated(move, 4));
}

TEST_CASE("characters survive the cuts between reads and within long lines") {
  const std::string text = "x" + repeated("炮二平五馬８進７", 3000) + "\n";
  const std::string bytes = encoded(text, GENERATE("UTF-8", "GBK", "BIG5", "UTF-16"));
  std::size_t given = 0;
  Decoder decoder(testing::trickle(bytes, 7, given));
  std::string decoded;
  while (decoder.read(decoded)) {
  }
  CHECK((decoded == text));
}

TEST_CASE("every kind of line end is one line feed") {
  CHECK(to_utf8("a\r\nb\r\r\nc\rd\r\re\n\r") == "a\nb\nc\nd\n\ne\n\n");
}

TEST_CASE("malformed bytes become U+FFFD and spare their neighbours") {
  CHECK(to_utf8("炮二平五\xE9\xA9\"") == "炮二平五\uFFFD\uFFFD\"");
  CHECK(to_utf8(encoded("炮二平五", "GBK") + "\xC2\"") == "炮二平五\uFFFD\"");
  CHECK(to_utf8(std::string("\xFF\xFE\x00\xD8"
                            "a\0b",
                            7)) == "\uFFFDa\uFFFD");
  CHECK(to_utf8("").empty());
}

}  // namespace
}  // namespace qiguan::text
