#include "common/records/pgn/movetext_lexer.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "common/records/pgn/headers.hpp"
#include "common/records/pgn/move_shape.hpp"
#include "common/records/tags.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

using Kind = Token::Kind;

constexpr std::size_t kLongestResult = 15;
constexpr std::size_t kLongestNumber = 18;

text::Character folded_front(std::string_view text) {
  text::Character next = text::first_character(text);
  next.code = text::fold_width(next.code);
  return next;
}

// The size of the run of characters from `set` that the text opens with.
std::size_t run_size(std::string_view text, std::u32string_view set) {
  std::size_t size = 0;
  for (;;) {
    const text::Character next = folded_front(text.substr(size));
    if (next.size == 0 || set.find(next.code) == std::u32string_view::npos) return size;
    size += next.size;
  }
}

std::size_t digits_size(std::string_view text) {
  return run_size(text.substr(0, kLongestNumber), U"0123456789");
}

std::size_t result_size(std::string_view text) {
  constexpr std::u32string_view kEnds = U" (){[,.。!;";
  std::size_t size = 0;
  while (size < text.size() && size <= kLongestResult) {
    const text::Character next = folded_front(text.substr(size));
    if (kEnds.find(next.code) != std::u32string_view::npos && !text.substr(size).starts_with(".5")) break;
    size += next.size;
  }
  return standard_result(text.substr(0, size)) ? size : 0;
}

bool opens_numbered_move(std::string_view text) {
  const std::size_t digits = digits_size(text);
  const text::Character dot = folded_front(text.substr(digits));
  return digits > 0 && dot.code == U'.' && move_size(text::trim_front(text.substr(digits + dot.size))) > 0;
}

// A third of all tokens are like `12. `, and need not be tried as anything else.
bool opens_plain_number(std::string_view text) {
  text = text.substr(0, kLongestNumber);
  const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, text::is_digit) - text.begin());
  return digits > 0 && text.substr(digits).starts_with(". ");
}

// Digits may cling to the end of a move only as the next move's number, or as the result.
bool has_stray_digits(std::string_view after_move) {
  const std::size_t digits = digits_size(after_move);
  if (digits == 0) return false;
  const text::Character next = folded_front(after_move.substr(digits));
  return next.size == 0 || next.code == U' ';
}

// A word keeps the parentheses that it opens itself, and ends where moves plainly begin.
std::size_t word_size(std::string_view text) {
  std::size_t size = folded_front(text).size;
  for (int depth = 0; size < text.size();) {
    const std::string_view rest = text.substr(size);
    const text::Character next = folded_front(rest);
    if (next.code == U' ' || next.code == U'{' || opens_tag_pair(rest)) break;
    if (text::is_digit(next.code) && opens_numbered_move(rest)) break;
    if (next.code == U'(') ++depth;
    if (next.code == U')' && depth-- == 0) break;
    size += next.size;
    if (next.code == U':' && move_size(text.substr(size)) > 0) break;
  }
  return size;
}

Token cut(std::string_view& line, Kind kind, std::size_t size) {
  const Token token{kind, line.substr(0, size)};
  line.remove_prefix(size);
  return token;
}

// `12.`, `12、` or a bare `12`. The dots of `12...` are left to be an ellipsis.
Token take_number(std::string_view& line) {
  const std::size_t digits = digits_size(line);
  const std::string_view rest = line.substr(digits);
  const text::Character next = folded_front(rest);
  const bool dot = next.code == U'.' || next.code == U'、' || next.code == U'。';
  const std::string_view after = dot ? rest.substr(next.size) : rest;
  const char32_t following = folded_front(after).code;
  const bool runs_on =
      dot ? text::is_digit(following) : following != 0 && following != U' ' && following != U'…';
  if (runs_on && move_size(after) == 0 && result_size(after) == 0)
    return cut(line, Kind::word, word_size(line));
  const Token token = cut(line, Kind::number, digits);
  if (dot && following != U'.') line.remove_prefix(next.size);
  return token;
}

// `(12)`, `12)`, `12:` and 第12回合 number a round only when a move follows.
std::optional<Token> take_typed_number(std::string_view& line) {
  const text::Character first = folded_front(line);
  std::string_view rest = line.substr(first.code == U'(' || first.code == U'第' ? first.size : 0);
  const Token number = cut(rest, Kind::number, digits_size(rest));
  if (number.text.empty()) return std::nullopt;
  const bool round = first.code == U'第' && rest.starts_with("回合");
  if (round) rest.remove_prefix(std::string_view("回合").size());
  const text::Character sign = folded_front(rest);
  const bool closed = sign.code == U')' || (sign.code == U':' && first.code != U'(');
  if (closed) rest.remove_prefix(sign.size);
  if (!(round || closed) || move_size(text::trim_front(rest)) == 0) return std::nullopt;
  line = rest;
  return number;
}

}  // namespace

int circled_number(char32_t code) {
  return code >= U'①' && code <= U'⑳' ? static_cast<int>(code - U'①') + 1 : 0;
}

Token take_token(std::string_view& line, bool san) {
  for (;;) {
    line = text::trim_front(line);
    if (line.empty()) return {};
    if (opens_plain_number(line)) return take_number(line);
    const text::Character next = folded_front(line);
    if (const std::size_t size = move_size(line, san)) {
      return has_stray_digits(line.substr(size)) ? cut(line, Kind::word, word_size(line))
                                                 : cut(line, Kind::move, size);
    }

    if (const std::optional<Token> number = take_typed_number(line)) return *number;
    if (line.front() == '{') return cut(line, Kind::brace, 1);
    if (line.front() == ';') return cut(line, Kind::semicolon, 1);
    if (line.front() == '$') return cut(line, Kind::glyph, 1 + digits_size(line.substr(1)));
    if (next.code == U'(') return cut(line, Kind::open, next.size);
    if (next.code == U')') return cut(line, Kind::close, next.size);
    if (opens_tag_pair(line)) return cut(line, Kind::tag, 0);
    if (text::starts_ignoring_case(line, "start{")) return cut(line, Kind::wrapper_start, 6);
    if (text::starts_ignoring_case(line, "}end")) return cut(line, Kind::wrapper_end, 4);
    if (circled_number(next.code) > 0) return cut(line, Kind::marker, next.size);
    // Saving as ASCII turns Chinese moves into question marks.
    if (line.starts_with("???")) return cut(line, Kind::word, word_size(line));
    if (const std::size_t size = run_size(line, U"!?‼⁇⁈⁉±∓∞⩲⩱≈□△⌓⨀↑⇆")) return cut(line, Kind::glyph, size);
    if (const std::size_t size = run_size(line, U".…⋯");
        size > next.size || (size > 0 && next.code != U'.')) {
      return cut(line, Kind::ellipsis, size);
    }
    if (const std::size_t size = run_size(line, U"*"); size > next.size) {
      line.remove_prefix(size);
      continue;
    }
    if (next.code == U'*') return cut(line, Kind::result, next.size);
    if (std::u32string_view(U",.。、;+-=#/_~|`—–−→").find(next.code) != std::u32string_view::npos) {
      line.remove_prefix(next.size);
      continue;
    }
    if (const std::size_t size = result_size(line)) return cut(line, Kind::result, size);
    return text::is_digit(next.code) ? take_number(line) : cut(line, Kind::word, word_size(line));
  }
}

}  // namespace qiguan::records
