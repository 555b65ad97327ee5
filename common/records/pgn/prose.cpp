#include "common/records/pgn/prose.hpp"

#include <algorithm>
#include <array>

#include "common/records/pgn/move_shape.hpp"
#include "common/records/pgn/movetext_lexer.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

using Stage = ProseContext::Stage;

constexpr std::size_t kLongestMoveBytes = 12;

bool has_punctuation(std::string_view text) {
  constexpr std::array<std::string_view, 7> kMarks{"，", "。", "；", "：", "！", "？", ","};
  return std::ranges::any_of(
      kMarks, [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; });
}

// What a line holds, up to its first comment or tag pair.
struct Survey {
  Token first;
  Token second;
  std::size_t size = 0;
  std::size_t lead_in = 0;  // the bytes up to the end of the last word before any move
  int moves = 0;
  int words = 0;
  bool word_after_move = false;
  bool numbered_move = false;
  bool pgn_result = false;
  bool sentence = false;
};

Survey survey_of(std::string_view line, bool san) {
  Survey survey{.size = line.size()};
  Token previous;
  std::string_view rest = line;
  for (int count = 0;; ++count) {
    const Token token = take_token(rest, san);
    if (token.kind == Token::Kind::end || token.kind == Token::Kind::semicolon) break;
    if (token.kind == Token::Kind::brace || token.kind == Token::Kind::tag ||
        token.kind == Token::Kind::wrapper_start || token.kind == Token::Kind::wrapper_end) {
      survey.size = static_cast<std::size_t>(token.text.data() - line.data());
      break;
    }
    if (count < 2) (count == 0 ? survey.first : survey.second) = token;
    if (token.is_move()) {
      ++survey.moves;
      survey.numbered_move |= previous.kind == Token::Kind::number || previous.kind == Token::Kind::ellipsis;
    } else if (token.kind == Token::Kind::word) {
      ++survey.words;
      survey.word_after_move |= survey.moves > 0;
      if (survey.moves == 0) survey.lead_in = line.size() - rest.size();
    } else if (token.kind == Token::Kind::result) {
      survey.pgn_result |= text::is_digit(token.text.front()) || token.text == "*";
    }
    previous = token;
  }
  survey.sentence =
      has_punctuation(line.substr(0, survey.size)) || (survey.words >= 3 && !survey.numbered_move);
  return survey;
}

bool is_prose_among_moves(const Survey& survey, const ProseContext& context) {
  const Token& first = survey.first;
  if (first.kind == Token::Kind::close) return false;
  if (first.kind == Token::Kind::open && survey.second.kind == Token::Kind::number) return false;
  if (context.numbered && survey.sentence) return true;
  if (first.is_move() || (first.kind == Token::Kind::word && looks_like_damaged_move(first.text)))
    return false;
  if (survey.sentence) return true;
  if (survey.moves > 0 || survey.pgn_result) return false;
  // Where each line is one move, a short word stands in place of one.
  return context.numbered || first.kind != Token::Kind::word || first.text.size() > kLongestMoveBytes;
}

bool is_prose_outside_moves(const Survey& survey, const ProseContext& context) {
  const Token& first = survey.first;
  // An opening's name can begin like a move: 中炮进三兵.
  if (first.is_move()) return survey.moves == 1 && !looks_like_damaged_move(survey.second.text);
  if (context.stage == Stage::after_result) return true;
  if (first.kind != Token::Kind::word) return survey.moves == 0 || survey.sentence;
  // By itself, ASCII is more likely a code such as C49.
  const bool alone_like_move =
      first.text.size() <= kLongestMoveBytes && text::first_character(first.text).size > 1;
  return !looks_like_damaged_move(first.text) || (survey.moves == 0 && !alone_like_move);
}

}  // namespace

std::size_t prose_size(std::string_view line, const ProseContext& context) {
  std::string_view rest = line;
  if (take_token(rest, context.san).kind == Token::Kind::number) {
    const Token second = take_token(rest, context.san);
    if (second.is_move() || second.kind == Token::Kind::ellipsis) return 0;
  }
  const Survey survey = survey_of(line, context.san);
  if (survey.words == 0) return 0;

  if (survey.first.kind == Token::Kind::number && survey.second.kind == Token::Kind::word) {
    if (looks_like_damaged_move(survey.second.text)) return 0;
    const bool outside =
        context.stage == Stage::after_result || (context.stage == Stage::before_moves && !context.headed);
    return has_punctuation(survey.second.text) || (outside && survey.moves == 0) ? survey.size : 0;
  }
  if (context.stage == Stage::among_moves) return is_prose_among_moves(survey, context) ? survey.size : 0;
  if (!is_prose_outside_moves(survey, context)) return 0;
  // A few words may lead up to the first moves: 红先：1. 炮二平五
  const bool leads_in = survey.numbered_move || (survey.moves > 1 && context.stage == Stage::before_moves);
  return leads_in && !survey.word_after_move ? survey.lead_in : survey.size;
}

bool is_sentence(std::string_view text) {
  return text.find("，") != std::string_view::npos || text.find("。") != std::string_view::npos;
}

bool opens_san_moves(std::string_view line) {
  int tokens = 0;
  bool own_piece = false;
  for (Token token = take_token(line, true); !own_piece || tokens < 2; token = take_token(line, true)) {
    if (token.is_move()) {
      if (move_size(token.text) > 0) return false;
      own_piece |= std::string_view("CHEA").find(token.text.front()) != std::string_view::npos &&
                   token.text.size() > 2;
    } else if (token.kind != Token::Kind::number && token.kind != Token::Kind::glyph) {
      return false;
    }
    ++tokens;
  }
  return true;
}

bool is_remark(std::string_view word) {
  constexpr std::array<std::string_view, 5> kVerdictOpenings{"红", "紅", "黑", "均势", "均勢"};
  const bool verdict = std::ranges::any_of(
      kVerdictOpenings, [&](std::string_view opening) { return word.starts_with(opening); });
  // One character more and it could hold a move: 红炮二平五.
  if (verdict && word.size() <= kLongestMoveBytes && !looks_like_damaged_move(word)) return true;
  return text::first_character(word).size > 1 && has_punctuation(word) && !looks_like_damaged_move(word);
}

std::size_t bracketed_remark_size(std::string_view text) {
  const Token first = first_token(text, false);
  const bool words = first.kind == Token::Kind::word || first.kind == Token::Kind::result;
  if (!words || text::first_character(first.text).size == 1 || looks_like_damaged_move(first.text)) return 0;
  constexpr std::size_t kLongestRemark = 1024;
  int depth = 0;
  for (std::size_t size = 0; size < std::min(text.size(), kLongestRemark);) {
    const text::Character next = text::first_character(text.substr(size));
    if (text::fold_width(next.code) == U'(') ++depth;
    if (text::fold_width(next.code) == U')' && depth-- == 0) return size;
    size += next.size;
  }
  return 0;
}

}  // namespace qiguan::records
