#include "common/records/pgn/position_line.hpp"

#include <algorithm>
#include <initializer_list>

#include "common/records/pgn/movetext_lexer.hpp"
#include "common/records/unused_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen_spelling.hpp"

namespace qiguan::records {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [text](std::string_view word) { return text.find(word) != kNone; });
}

std::string_view without_closing_signs(std::string_view text) {
  for (;;) {
    const text::Character next = text::first_character(text);
    if (std::u32string_view(U" \"'`)]>,.”」】。").find(text::fold_width(next.code)) == kNone ||
        next.size == 0)
      return text;
    text.remove_prefix(next.size);
  }
}

std::string_view without_opening_signs(std::string_view text) {
  for (;;) {
    text = text::trim(text);
    const std::size_t size = text.size();
    for (const std::string_view sign : {":", "：", "=", "|", ",", "(", "（", "[", "【", "\"", "“", "`"}) {
      if (text.ends_with(sign)) text.remove_suffix(sign.size());
    }
    if (text.size() == size) return text;
  }
}

// `moves h2e2 h9g7` as engines are given it, and as links have it: `_moves_h2e2`, `&moves=h2e2+h9g7&lang=zh`.
std::string after_position(std::string_view after, bool in_link) {
  const std::size_t keyword = text::lower_case(after).find("moves");
  const std::string_view tail = in_link ? after.substr(0, after.find_first_of(" \t")) : std::string_view();
  const bool has_moves =
      keyword != kNone && (keyword < tail.size() || after.find_first_not_of(" \t_+&,") == keyword);
  if (!has_moves) {
    // Moves under a name that is not known here are left to be warned of.
    const bool dropped = moves_within(tail).empty();
    return std::string(without_closing_signs(after.substr(dropped ? tail.size() : 0)));
  }
  std::string moves(after.substr(keyword + 5));
  if (moves.starts_with(':')) moves.front() = ' ';
  if (!in_link && after[keyword == 0 ? 0 : keyword - 1] != '+') return moves;
  if (const std::size_t more = moves.find_first_of("&#"); more != kNone)
    moves.erase(more, moves.find(' ', more) - more);
  std::ranges::replace(moves, '+', ' ');
  return moves;
}

// Columns that hold no moves become comments.
std::string from_columns(std::string_view columns) {
  std::string line;
  while (!columns.empty()) {
    const std::string_view column = text::trim(columns.substr(0, columns.find('|')));
    columns.remove_prefix(std::min(columns.find('|'), columns.size() - 1) + 1);
    std::string_view tokens = column;
    Token token = take_token(tokens, false);
    if (token.kind == Token::Kind::number) token = take_token(tokens, false);
    const bool remark =
        token.kind == Token::Kind::word && moves_within(column).empty() && !mentions(column, {"}"});
    line.append(remark ? "{" : "").append(column).append(remark ? "} " : " ");
  }
  return line;
}

bool opens_with_move(std::string_view text) {
  Token token = take_token(text, false);
  if (token.kind == Token::Kind::number) token = take_token(text, false);
  return token.is_move();
}

}  // namespace

bool names_final_position(std::string_view label) {
  return mentions(text::lower_case(label),
                  {"终局", "終局", "最终", "最終", "结束", "結束", "最后", "最後", "final", "endfen",
                   "end fen", "endpos", "end pos", "lastfen", "last pos"});
}

std::optional<PositionLine> position_line_in(std::string_view line) {
  const std::optional<xiangqi::FoundFen> found = xiangqi::find_fen(line);
  if (!found || found->before.starts_with(';') || mentions(found->before, {"{"})) return std::nullopt;
  const std::string_view before = text::trim(found->before);
  const std::string_view after = found->after;
  PositionLine position{.fen = found->fen};
  position.listed = before.ends_with('|') || text::trim_front(after).starts_with('|');
  if (!position.listed && opens_with_move(before)) return std::nullopt;

  const bool in_link = mentions(before, {"://", "www."}) || before.ends_with('=') || before.ends_with('?');
  const std::string_view label = without_opening_signs(before);
  const std::string name = text::lower_case(text::fold_width(label));
  const bool named =
      name.empty() || name.ends_with("局面") || name.ends_with("fen") || name.starts_with("fen");
  position.headed = named && !in_link;
  position.closing = !position.listed && !in_link && names_final_position(label);
  if (position.listed || (!named && !in_link)) position.label = label;
  position.rest =
      position.listed ? from_columns(after_position(after, false)) : after_position(after, in_link);
  return position;
}

}  // namespace qiguan::records
