#include "common/text/strings.hpp"

#include <catch2/catch.hpp>

#include "common/text/utf8.hpp"

namespace qiguan::text {
namespace {

TEST_CASE("trimming takes every kind of blank and nothing else") {
  CHECK(trim("\u3000\t 红 方\u00A0\r\n") == "红 方");
  CHECK(trim(" \u3000 ").empty());
}

TEST_CASE("full-width text folds to ASCII") {
  CHECK(fold_width("Ｃ２＝５\u3000炮") == "C2=5 炮");
}

TEST_CASE("a whole number has only digits and fits") {
  CHECK(whole_number("042") == 42U);
  for (const char* text : {"", "-1", "4x", " 4", "99999999999999999999999"}) CHECK_FALSE(whole_number(text));
}

TEST_CASE("surrogates, overlong forms and cut characters are not UTF-8") {
  CHECK(is_utf8("é炮😀\uFFFD"));
  for (const char* bytes : {"\xED\xA0\x80", "\xC0\xAF", "\xE7\x82", "\xF4\x90\x80\x80"})
    CHECK_FALSE(is_utf8(bytes));
}

}  // namespace
}  // namespace qiguan::text
