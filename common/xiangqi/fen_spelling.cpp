#include "common/xiangqi/fen_spelling.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "common/game/text.hpp"
#include "common/xiangqi/board_spelling.hpp"
#include "common/xiangqi/glyph.hpp"

namespace qiguan::xiangqi {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_escaped(std::string_view text) {
  return has(text, "%2F") || has(text, "%2f") || has(text, "%20") || has(text, "%5B") || has(text, "%E");
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool escape = text[at] == '%' && at + 2 < text.size() &&
                        std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1;
    plain += escape ? static_cast<char>(byte) : text[at];
    if (escape) at += 2;
  }
  return plain;
}

bool take_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    return true;
  }
  return false;
}

void skip_separators(std::string_view& text) {
  while (take_any(text, {" ", "\t", "\r", "\n", "_", "+", "\u00A0", "\u3000", "&nbsp;"})) {
  }
}

// Letters, digits and dashes, folded to lower-case ASCII.
std::string take_word(std::string_view& text) {
  std::string word;
  for (Glyph glyph = first_glyph(text); !glyph.chinese; glyph = first_glyph(text)) {
    if (!game::is_digit(glyph.code) && glyph.code != '-' && (glyph.code < 'a' || glyph.code > 'z')) break;
    word += glyph.code;
    text.remove_prefix(glyph.length);
  }
  return word;
}

// Empty if the text names no side. A short word that is none is given as it is, as files have junk there.
std::string take_side(std::string_view& text) {
  std::string_view rest = text;
  skip_separators(rest);
  std::string_view named = rest;
  take_any(named, {"，", ",", "（", "("});
  const bool red = take_any(named, {"红", "紅"});
  if (red || take_any(named, {"黑"})) {
    take_any(named, {"方", "棋"});
    const bool to_move = take_any(named, {"先行", "先走", "先手", "走棋", "先", "走"});
    // 红胜 says nothing of the turn, and 红先胜 says more, which is left to be read.
    const bool alone =
        named.empty() || has(" \t\r\n_+|\"", named.substr(0, 1)) || take_any(named, {"）", ")"});
    if (!alone && !to_move) return {};
    if (alone) text = named;
    return red ? "w" : "b";
  }
  const std::string word = take_word(rest);
  const bool spelled = word == "red" || word == "white" || word == "black";
  if (!spelled && (word.empty() || word.size() > 2 || std::ranges::any_of(word, game::is_digit))) return {};
  text = rest;
  return spelled ? word.substr(0, 1) : word;
}

// The two dashes and the two counters, as far as they are there.
std::string take_counters(std::string_view& text) {
  std::string fields;
  for (int dashes = 0, numbers = 0; numbers < 2;) {
    std::string_view rest = text;
    skip_separators(rest);
    const std::string word = take_word(rest);
    const bool numbers_a_round = numbers == 0 && (first_glyph(rest).code == '.' || rest.starts_with("、"));
    if (word == "-" && numbers == 0 && dashes < 2) {
      ++dashes;
    } else if (!word.empty() && std::ranges::all_of(word, game::is_digit) && !numbers_a_round) {
      ++numbers;
    } else {
      break;
    }
    fields += ' ' + word;
    text = rest;
  }
  return fields;
}

}  // namespace

std::optional<FoundFen> find_fen(std::string_view text) {
  constexpr std::ptrdiff_t kFewestSlashes = 4;
  const bool escaped = has(text, "%") && is_escaped(text);
  if (!escaped && std::ranges::count(text, '/') < kFewestSlashes && !has(text, "／")) return std::nullopt;
  const std::string decoded = escaped ? unescaped(text) : std::string();
  if (escaped) text = decoded;

  const std::optional<FoundBoard> board = find_board(text);
  if (!board) return std::nullopt;
  FoundFen found{std::string(text.substr(0, board->begin)), board->rows, {}};
  std::string_view rest = text.substr(board->end);
  take_any(rest, {"[]", "[-]", " []"});  // pieces in hand, which programs for many games write
  take_any(rest, {"/"});
  if (const std::string side = take_side(rest); !side.empty()) found.fen += ' ' + side + take_counters(rest);
  found.after = rest;
  return found;
}

std::string plain_fen(std::string_view text) {
  const std::optional<FoundFen> found = find_fen(text);
  if (!found) return std::string(text);
  std::string_view rest = found->after;
  skip_separators(rest);
  if (has(rest, "moves=")) return found->fen + " moves";
  const std::string word = take_word(rest);
  return word.empty() ? found->fen : found->fen + ' ' + word;
}

}  // namespace qiguan::xiangqi
