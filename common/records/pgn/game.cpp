#include "common/records/pgn/game.hpp"

#include <utility>

#include "common/records/limits.hpp"
#include "common/records/tags.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

std::size_t number_in(const Token& token) {
  return text::whole_number(text::fold_width(token.text)).value_or(0);
}

bool is_sentence(std::string_view text) {
  return text.find("，") != std::string_view::npos || text.find("。") != std::string_view::npos;
}

// Text that was copied from a web page has no-break spaces.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  std::string plain;
  for (std::size_t at = text.find(kNoBreakSpace); at != std::string_view::npos;
       at = text.find(kNoBreakSpace)) {
    plain.append(text.substr(0, at)).append(" ");
    text.remove_prefix(at + kNoBreakSpace.size());
  }
  return plain.append(text);
}

// What an export adds around the game: 【主变: 红胜】, and the address of the site.
bool is_boilerplate(std::string_view prose) {
  return prose.starts_with("【主变") || prose.starts_with("【主變") || prose.starts_with("棋谱由") ||
         prose.starts_with("棋譜由");
}

}  // namespace

bool PgnGame::ends_at_tag(std::string_view name) const {
  if (context_.stage != ProseContext::Stage::before_moves) return true;
  return after_gap_ && named_.contains(text::lower_case(name));
}

bool PgnGame::ends_at_heading(const Heading& heading) const {
  const bool repeated = named_.contains(text::lower_case(heading.tag));
  if (context_.stage == ProseContext::Stage::before_moves) {
    return repeated && (heading.tag == "FEN" || (heading.tag == "Title" && after_gap_));
  }
  if (heading.tag == "FEN" || heading.tag == "Format" || heading.tag == "Title") return true;
  if (is_sentence(heading.value) || heading.tag == "Result") return false;
  return heading.tag == "Event" || heading.tag == "Red";
}

bool PgnGame::ends_at_token(const Token& token, bool starts_line) const {
  if (!has_moves_ || tree_.within_parentheses()) return false;
  const bool over = context_.stage == ProseContext::Stage::after_result;
  if (token.kind == Token::Kind::number) {
    return (over || (starts_line && after_gap_ && last_number_ > 1)) && number_in(token) == 1;
  }
  // Some exports put `*` after a move that has a comment.
  return over && starts_line && token.is_move() && (!context_.numbered || result_ != "*");
}

void PgnGame::add_header(std::string_view name, std::string_view value) {
  std::string key = text::lower_case(name);
  if (key == "fen") {
    draft_.set_start(value);
  } else if (key == "variant") {
    context_.san = true;
  } else if (key == "white" && !named_.contains("red") &&
             !named_.contains("game")) {  // as chess programs call Red
    draft_.set_tag("Red", value);
  } else if (key != "game" && key != "format" && key != "setup") {
    const std::string_view known = is_tag_name(name) ? name : tag_for_heading(name);
    draft_.set_tag(known.empty() ? name : known, value);
  }
  if (named_.size() <= kMaxTags) named_.insert(std::move(key));
  context_.headed = true;
  after_gap_ = false;
  title_.clear();
}

void PgnGame::add_tag(std::string_view name, std::string_view value) {
  tag_pairs_ = true;
  add_header(name, value);
}

bool PgnGame::add_heading(const Heading& heading) {
  const bool taken = !draft_.record().tag(heading.tag).empty();
  if (has_moves_ && (taken || is_sentence(heading.value))) return false;
  add_header(heading.tag, with_plain_spaces(heading.value));
  return true;
}

void PgnGame::add_variation(const VariationHeading& heading) {
  tree_.begin_appended_variation(heading);
  context_.stage = ProseContext::Stage::among_moves;
  last_number_ = 0;
}

void PgnGame::add_prose(std::string_view prose) {
  after_gap_ = true;
  prose = text::trim(prose);
  if (is_boilerplate(prose)) return;
  if (context_.stage == ProseContext::Stage::after_result && (tag_pairs_ || !is_sentence(prose))) return;
  if (context_.headed || has_moves_) return tree_.comment(prose);
  if (!draft_.failed()) title_.append(prose).append("\n");
}

void PgnGame::add_comment(std::string_view comment) {
  // dpxq's text gives positions in braces: where the game starts, and again above each variation.
  const bool opening = !has_moves_ && !tag_pairs_ && !named_.contains("fen");
  if (opening || tree_.awaits_appended_variation()) {
    if (const std::optional<std::string> position = position_in(comment)) {
      if (opening) add_header("FEN", *position);
      return;
    }
  }
  tree_.comment(comment);
}

void PgnGame::enter_moves() {
  if (!has_moves_) tree_.comment(std::exchange(title_, {}));
  has_moves_ = true;
  context_.stage = ProseContext::Stage::among_moves;
}

void PgnGame::add_result(std::string_view text) {
  if (tree_.in_variation()) return tree_.comment(text);
  result_ = standard_result(text).value_or("*");
  if (has_moves_ || tag_pairs_) context_.stage = ProseContext::Stage::after_result;
}

void PgnGame::add_token(const Token& token) {
  after_gap_ = false;
  switch (token.kind) {
    case Token::Kind::move:
      enter_moves();
      return tree_.play(token.text);
    case Token::Kind::number:
      context_.numbered = true;
      if (!tree_.within_parentheses()) last_number_ = number_in(token);
      return;
    case Token::Kind::ellipsis:
      // A row of dots under a title skips nothing.
      if (context_.numbered || has_moves_) tree_.skip_red_move();
      return;
    case Token::Kind::result:
      return add_result(token.text);
    case Token::Kind::glyph:
      return tree_.comment(token.text);
    case Token::Kind::marker:
      return tree_.mark_variation(circled_number(text::first_character(token.text).code));
    case Token::Kind::open:
      return tree_.open_variation();
    case Token::Kind::close:
      return tree_.close_variation();
    case Token::Kind::wrapper_start:
    case Token::Kind::wrapper_end:
      within_wrapper_ = token.kind == Token::Kind::wrapper_start;
      context_.stage = within_wrapper_ ? ProseContext::Stage::among_moves : ProseContext::Stage::after_result;
      return;
    default:
      if (context_.stage == ProseContext::Stage::after_result) return;
      if (is_remark(token.text)) return tree_.comment(token.text);
      enter_moves();
      return tree_.refuse(token.text);
  }
}

void PgnGame::break_off(const std::string& cause, Fault fault) {
  draft_.fail(cause, fault);
  enter_moves();
}

std::optional<Record> PgnGame::finish() {
  tree_.finish();
  if (within_wrapper_) draft_.fail("START{ is never closed by }END");
  if (!has_moves_ && !tag_pairs_ && !named_.contains("fen")) {
    if (!context_.headed) return std::nullopt;
    draft_.fail("the text has headings but neither moves nor a position");
  }
  const std::string_view stated = draft_.record().tag("Result");
  if (result_ != "*" && (stated.empty() || stated == "*")) draft_.set_tag("Result", result_);
  return draft_.finish();
}

}  // namespace qiguan::records
