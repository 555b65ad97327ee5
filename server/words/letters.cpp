#include "server/words/letters.hpp"

#include <array>
#include <optional>
#include <span>
#include <string>

#include <utf8proc.h>

#include "common/text/utf8.hpp"
#include "server/words/simplified.hpp"

namespace qiguan::words {
namespace {

constexpr std::size_t kLongestDecomposition = 18;
constexpr std::u32string_view kStrokesTypedAsPunctuation = U"丶丨";

utf8proc_category_t category_of(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

std::u32string plain_form(char32_t code) {
  std::array<utf8proc_int32_t, kLongestDecomposition> parts{};
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                           UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), parts.size(),
                                             kOptions, nullptr);
  if (count < 0 || count > std::ssize(parts)) return {code};
  return {parts.begin(), parts.begin() + count};
}

bool is_blank(char32_t code) {
  const auto category = category_of(code);
  return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC;
}

// Nothing for accents and invisible characters.
std::optional<Kind> kind_of(char32_t code) {
  if (code == U'\u3099' || code == U'\u309A') return Kind::ideographic;  // these make another kana
  if (kStrokesTypedAsPunctuation.find(code) != std::u32string_view::npos) return Kind::sign;
  const bool spaced_script = code < U'\u0590' || (code >= U'\u1D00' && code < U'\u2000');
  switch (category_of(code)) {
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_CF:
      return std::nullopt;
    case UTF8PROC_CATEGORY_ND:
      return Kind::digit;
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_NL:
      return spaced_script ? Kind::alphabetic : Kind::ideographic;
    case UTF8PROC_CATEGORY_LM:
      return spaced_script ? Kind::sign : Kind::ideographic;
    default:
      return Kind::sign;
  }
}

bool is_apostrophe(const Letter& letter) {
  return letter.code == U'\'' || letter.code == U'’';
}

bool begins_with_word(std::span<const Letter> letters, std::u32string_view word) {
  if (letters.size() < word.size()) return false;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (letters[at].code != word[at] || letters[at].may_end != (at + 1 == word.size())) return false;
  }
  return true;
}

// No word begins at the s of "let's hit", and none ends with "he'll" or "who're".
void keep_contractions_whole(std::span<Letter> letters, std::span<const std::size_t> apostrophes) {
  for (const std::size_t at : apostrophes) {
    const auto tail = letters.subspan(at + 1);
    for (const std::u32string_view ending : {U"s", U"t", U"d", U"m", U"ll", U"re", U"ve"}) {
      if (!begins_with_word(tail, ending)) continue;
      tail.front().may_begin = false;
      tail[ending.size() - 1].may_end = ending.size() == 1;
    }
  }
}

}  // namespace

std::vector<Letter> letters_of(std::string_view text, Writing writing) {
  std::vector<Letter> letters;
  std::vector<std::size_t> apostrophes;  // those that follow a word directly
  bool after_gap = true;
  bool after_small_letter = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const text::Character character = text::first_character(text.substr(offset));
    const auto category = category_of(character.code);
    after_gap |= writing == Writing::name && after_small_letter && category == UTF8PROC_CATEGORY_LU;
    for (const char32_t code : plain_form(character.code)) {
      if (is_blank(code)) {
        after_gap = true;
        continue;
      }
      const auto kind = kind_of(code);
      if (!kind) continue;
      Letter letter{.code = simplified(code), .kind = *kind, .offset = offset};
      if (!after_gap) {
        Letter& last = letters.back();
        const bool same_word = kind == last.kind && (kind == Kind::alphabetic || kind == Kind::digit);
        const bool same_character = last.offset == offset && kind != Kind::sign && last.kind != Kind::sign;
        if (same_word || same_character) last.may_end = letter.may_begin = false;
        if (is_apostrophe(letter) && last.kind == Kind::alphabetic) apostrophes.push_back(letters.size());
      }
      letters.push_back(letter);
      after_gap = false;
      after_small_letter = category == UTF8PROC_CATEGORY_LL;
    }
    offset += character.size;
  }
  keep_contractions_whole(letters, apostrophes);
  return letters;
}

}  // namespace qiguan::words
