#include "common/records/pgn/game.hpp"

#include <utility>

#include "common/records/limits.hpp"
#include "common/records/pgn/jieqi_text.hpp"
#include "common/records/pgn/position_line.hpp"
#include "common/records/pgn/round_order.hpp"
#include "common/records/tags.hpp"
#include "common/records/unused_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen_spelling.hpp"

namespace qiguan::records {
namespace {

using Step = RoundOrder::Step;

std::size_t number_in(const Token& token) {
  return text::whole_number(text::fold_width(token.text)).value_or(0);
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

PgnGame::PgnGame(const TextStream& stream)
    : draft_(&stream), tree_(draft_), rounds_(std::make_unique<RoundOrder>(tree_, draft_)) {}

PgnGame::~PgnGame() = default;

bool PgnGame::may_be_gomoku() const {
  return !has_moves_ && !names_xiangqi_ && !named_.contains("red") && !named_.contains("fen") &&
         !named_.contains("format");
}

const Record& PgnGame::head() {
  draft_.add_comment(kRoot, std::exchange(title_, {}));
  return draft_.record();
}

void PgnGame::add_header(std::string_view name, std::string_view value) {
  std::string key = text::lower_case(name);
  if (key == "game" || key == "variant") {
    const std::string game = text::lower_case(value);
    names_xiangqi_ |= !game.starts_with("gomoku") && !game.starts_with("renju") && !game.starts_with("五子");
    is_jieqi_ |= names_jieqi(value);
  }
  if (key == "result" || name == "结果" || name == "結果") written_result_ = value;
  if (key == "fen") {
    written_fen_ = value;
    is_jieqi_ |= has_covered_position(value);
    if (!is_jieqi_) draft_.set_start(value);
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
  after_gap_ = after_blank_ = false;
  if (!title_.empty()) pass_over(std::exchange(title_, {}));
}

void PgnGame::add_tag(std::string_view name, std::string_view value) {
  tag_pairs_ = true;
  add_header(name, value);
}

bool PgnGame::add_heading(const Heading& heading) {
  const bool taken = !draft_.record().tag(heading.tag).empty();
  if (has_moves_ && (taken || is_sentence(heading.value))) return false;
  if (heading.tag != "FEN") warn_if_like_game(heading.value, 2);
  add_header(heading.tag, with_plain_spaces(heading.value));
  return true;
}

void PgnGame::add_variation(const VariationHeading& heading) {
  rounds_->flush();
  warn_of_closing_prose();
  tree_.begin_appended_variation(heading);
  context_.stage = ProseContext::Stage::among_moves;
  last_number_ = 0;
}

void PgnGame::add_prose(std::string_view prose) {
  after_gap_ = true;
  after_blank_ = false;
  prose = text::trim(prose);
  const bool over = context_.stage == ProseContext::Stage::after_result;
  if (is_boilerplate(prose) || (over && (tag_pairs_ || !is_sentence(prose)))) return pass_over(prose);
  if (context_.numbered && has_moves_ && !xiangqi::find_fen(prose)) {
    // Notes quote moves. If the game goes on after them, none of its own was taken for a note.
    const std::size_t fewest = first_token(prose, false).is_move() ? 1 : 2;
    if (!closing_prose_) closing_prose_ = warning_about(prose, draft_.line(), fewest);
  } else {
    warn_if_like_game(prose, has_moves_ ? 1 : 2);
  }
  if (context_.headed || has_moves_) return comment(prose);
  if (!draft_.failed()) title_.append(prose).append("\n");
}

// A position that the game passes through is not lost.
void PgnGame::warn_if_like_game(std::string_view text, std::size_t fewest_moves) {
  const std::optional<xiangqi::FoundFen> found = xiangqi::find_fen(text);
  if (!found || !is_shown(found->fen)) return warn_if_unused(draft_, text, fewest_moves);
  warn_if_unused(draft_, found->before + ' ' + found->after, fewest_moves);
}

void PgnGame::warn_of_closing_prose() {
  if (closing_prose_) draft_.warn(*std::exchange(closing_prose_, std::nullopt));
}

void PgnGame::comment(std::string_view text) {
  rounds_->add(Step::comment, text);
}

void PgnGame::add_comment(std::string_view text) {
  // dpxq's text gives positions in braces: where the game starts, and again above each variation.
  const bool opening = !has_moves_ && !tag_pairs_ && !named_.contains("fen");
  if (opening || tree_.awaits_appended_variation()) {
    if (const std::optional<std::string> position = position_in(text)) {
      if (opening) add_header("FEN", *position);
      return;
    }
  }
  const std::optional<PositionLine> quoted = opening ? position_line_in(text) : std::nullopt;
  if (quoted && !quoted->closing) add_header("FEN", quoted->fen);
  comment(text);
}

void PgnGame::enter_moves() {
  if (!has_moves_) {
    tree_.comment(std::exchange(title_, {}));
    settle_head();
    draft_.set_ranks(likely_ranks());
    first_move_line_ = draft_.line();
  }
  last_move_line_ = draft_.line();
  has_moves_ = true;
  context_.stage = ProseContext::Stage::among_moves;
}

void PgnGame::add_result(std::string_view text) {
  if (rounds_->within_parentheses() || tree_.in_variation()) return comment(text);
  result_ = standard_result(text).value_or("*");
  if (has_moves_ || tag_pairs_) context_.stage = ProseContext::Stage::after_result;
}

void PgnGame::add_token(const Token& token) {
  after_gap_ = after_blank_ = false;
  switch (token.kind) {
    case Token::Kind::move:
      enter_moves();
      closing_prose_.reset();
      return rounds_->add(Step::move, token.text);
    case Token::Kind::number:
      context_.numbered = true;
      if (rounds_->within_parentheses()) return;
      last_number_ = number_in(token);
      return rounds_->number(last_number_);
    case Token::Kind::ellipsis:
      // A row of dots under a title skips nothing.
      if (context_.numbered || has_moves_) rounds_->add(Step::skip_red_move);
      return;
    case Token::Kind::result:
      return add_result(token.text);
    case Token::Kind::glyph:
      return comment(token.text);
    case Token::Kind::marker:
      return rounds_->add(Step::marker, token.text);
    case Token::Kind::open:
      return rounds_->add(Step::open);
    case Token::Kind::close:
      return rounds_->add(Step::close);
    case Token::Kind::wrapper_start:
    case Token::Kind::wrapper_end:
      within_wrapper_ = token.kind == Token::Kind::wrapper_start;
      context_.stage = within_wrapper_ ? ProseContext::Stage::among_moves : ProseContext::Stage::after_result;
      return;
    default:
      if (context_.stage == ProseContext::Stage::after_result) return pass_over(token.text);
      if (is_remark(token.text)) return comment(token.text);
      enter_moves();
      return rounds_->add(Step::word, token.text);
  }
}

void PgnGame::break_off(const std::string& cause, Fault fault) {
  draft_.fail(cause, fault);
  enter_moves();
}

std::optional<Record> PgnGame::finish() {
  rounds_->flush();
  tree_.finish();
  warn_of_closing_prose();
  if (!has_moves_) {
    settle_head();
    for (const Tag& tag : draft_.record().tags) warn_if_like_game(tag.value, 2);
    warn_if_like_game(draft_.record().comment(kRoot), 1);
  }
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
