// Where one game of PGN or pasted text ends and the next begins.
#include <algorithm>

#include "common/records/pgn/game.hpp"
#include "common/records/pgn/position_line.hpp"
#include "common/records/pgn/round_order.hpp"
#include "common/records/pgn/text_ahead.hpp"
#include "common/records/xiangqi_readings.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

// Fewer moves than this are legal by chance, from the start or in the middle of another game.
constexpr std::size_t kTellingPlies = 4;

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
  if (heading.tag == "Date" || heading.tag == "Site" || heading.tag == "Round") return repeated;
  return heading.tag == "Event" || heading.tag == "Red";
}

bool PgnGame::ends_at_token(const Token& token, bool starts_line) const {
  if (!has_moves_ || rounds_->within_parentheses()) return false;
  const bool over = context_.stage == ProseContext::Stage::after_result;
  if (token.kind == Token::Kind::number) {
    return (over || (starts_line && after_gap_ && last_number_ > 1)) &&
           text::whole_number(text::fold_width(token.text)) == 1;
  }
  // Some exports put `*` after a move that has a comment.
  return over && starts_line && token.is_move() && (!context_.numbered || result_ != "*");
}

bool PgnGame::ends_at_position(const PositionLine& position, const TextAhead& ahead) {
  if (position.closing) return false;
  if (context_.stage == ProseContext::Stage::before_moves) {
    if (!named_.contains("fen")) return false;
    return position.listed || (tag_pairs_ ? position.headed : position.headed || !is_shown(position.fen));
  }
  if (position.listed) return true;
  // A diagram of the game so far.
  if (context_.numbered && ahead.round > 1 && is_shown(position.fen)) return false;
  return position.headed || (!ahead.moves.empty() && ahead.round <= 1 && !tree_.awaits_appended_variation());
}

bool PgnGame::may_end_at_line(std::string_view line) const {
  if (!has_moves_ || tag_pairs_ || within_wrapper_ || rounds_->within_parentheses() || tree_.in_variation())
    return false;
  if (after_gap_) return true;
  if (context_.numbered) return false;
  const bool one_line = first_move_line_ == last_move_line_ && draft_.record().move_count() > kTellingPlies;
  return one_line || first_token(line, context_.san).kind == Token::Kind::word;
}

bool PgnGame::ends_before(const TextAhead& ahead) {
  if (ahead.belongs_before || ahead.round > 1 || (ahead.spaced && !after_blank_)) return false;
  if (ahead.has_position) return ahead.titled && !context_.numbered;
  const std::size_t plies = ahead.moves.size();
  if (plies < 2) return false;
  const std::size_t anew = playable_opening(ahead.moves);
  if (anew < std::min(plies, kTellingPlies)) return false;
  const std::size_t onward = draft_.playable_after(tree_.last_move(), ahead.moves);
  if (anew != onward) return anew > onward;
  if (ahead.titled || ahead.round == 1) return true;
  if (!after_gap_ || context_.numbered || plies < kTellingPlies) return false;

  const bool ends = plies > kTellingPlies;
  draft_.warn(
      {.kind = Warning::Kind::guess,
       .message = std::string("the moves from here could go on with this game or begin another; they were ") +
                  (ends ? "read as another" : "read as part of it"),
       .text = ahead.moves.front()});
  return ends;
}

}  // namespace qiguan::records
