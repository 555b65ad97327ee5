#include "common/records/pgn/text_ahead.hpp"

#include <algorithm>

#include "common/records/pgn/headers.hpp"
#include "common/records/pgn/movetext_lexer.hpp"
#include "common/records/pgn/movetext_tree.hpp"
#include "common/records/pgn/position_line.hpp"
#include "common/records/pgn/prose.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

constexpr std::size_t kMovesAhead = 24;

// False if anything but moves and their numbers turns up.
bool add_moves(std::string_view line, bool san, TextAhead& ahead) {
  for (Token token = take_token(line, san); token.kind != Token::Kind::end; token = take_token(line, san)) {
    if (token.is_move()) {
      ahead.moves.emplace_back(token.text);
    } else if (token.kind == Token::Kind::number) {
      if (ahead.moves.empty()) ahead.round = text::whole_number(text::fold_width(token.text)).value_or(0);
    } else if (token.kind != Token::Kind::glyph && token.kind != Token::Kind::ellipsis) {
      return false;
    }
    if (ahead.moves.size() == kMovesAhead) return false;
  }
  return true;
}

}  // namespace

TextAhead survey_ahead(std::string_view text, bool san) {
  TextAhead ahead;
  bool headed = false;
  while (!text.empty()) {
    std::string_view line = text::trim(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    if (!ahead.moves.empty()) {
      if (line.empty() || !add_moves(line, san, ahead)) break;
      continue;
    }
    if (opens_tag_pair(line) || variation_heading_in(line)) break;
    if (const std::optional<PositionLine> position = position_line_in(line)) {
      ahead.has_position = !position->closing;
      break;
    }
    const std::optional<Heading> heading = heading_in(line);
    if (heading && ahead.titled && !headed) ahead.belongs_before = true;
    if (heading && heading->tag == "Result" && !ahead.titled) ahead.belongs_before = true;
    headed |= heading.has_value();
    ahead.spaced |= ahead.titled && line.empty();
    const std::size_t words = heading ? line.size() : prose_size(line, {.san = san});
    ahead.titled |= words > 0;
    ahead.belongs_before |=
        is_sentence(line.substr(0, words)) || first_token(line, san).kind == Token::Kind::result;
    if (!add_moves(line.substr(words), san, ahead)) break;
  }
  return ahead;
}

}  // namespace qiguan::records
