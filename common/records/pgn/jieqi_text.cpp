#include "common/records/pgn/jieqi_text.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "common/game/text.hpp"
#include "common/records/drawings.hpp"
#include "common/records/entities.hpp"
#include "common/records/limits.hpp"
#include "common/records/pgn/headers.hpp"
#include "common/records/tags.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

// Where the board of a FEN with a covered piece begins; npos if there is none.
std::size_t covered_board_at(std::string_view text) {
  constexpr std::string_view kLetters = "123456789/xkabnrcpXKABNRCP";
  for (std::size_t at = text.find_first_of(kLetters); at != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(kLetters, at), text.size());
    const std::string_view board = text.substr(at, end - at);
    if (std::ranges::count(board, '/') == xiangqi::kRanks - 1 &&
        board.find_first_of("xX") != std::string_view::npos)
      return at;
    at = text.find_first_of(kLetters, end);
  }
  return std::string_view::npos;
}

// `12.a3a4R!?` is the move `a3a4R`, and `12...` is none.
std::string_view bare_move(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of("0123456789."), word.size()));
  return word.substr(0, word.find_last_not_of("!?+#,") + 1);
}

bool is_engine_word(std::string_view word) {
  return word == "position" || word == "startpos" || word == "fen" || word == "moves";
}

}  // namespace

bool names_jieqi(std::string_view value) {
  constexpr std::array<std::string_view, 4> kNames{"jieqi", "揭棋", "cờ úp", "co up"};
  const std::string lower = text::lower_case(value);
  return std::ranges::any_of(kNames, [&](std::string_view name) { return lower.starts_with(name); });
}

bool has_covered_position(std::string_view text) {
  return covered_board_at(text) != std::string_view::npos;
}

bool opens_jieqi(std::string_view line) {
  if (has_covered_position(line)) return true;
  std::string_view word = game::take_field(line);
  while (!line.empty() && (is_engine_word(word) || bare_move(word).empty())) word = game::take_field(line);
  word = bare_move(word);
  return spells_jieqi_move(word) && text::is_letter(word.back());
}

JieqiText::JieqiText(const TextStream& stream, const Record& head, std::string_view fen) : draft_(&stream) {
  for (const Tag& tag : head.tags) draft_.set_tag(tag.name, tag.value);
  draft_.add_comment(kRoot, head.comment(kRoot));
  draft_.adopt_warnings(head);
  draft_.set_start(fen);
}

bool JieqiText::ends_at(std::string_view line) const {
  if (in_comment_ || line.empty()) return false;
  if (over_ || opens_tag_pair(line)) return true;
  if (!begun_ || !outer_.empty() || line.front() == '{') return false;
  const bool has_moves = draft_.record().move_count() > 0;
  return has_covered_position(line) || line.starts_with("position ") ||
         (has_moves && after_gap_ && (line.starts_with("1.") || heading_in(line)));
}

bool JieqiText::add_line(std::string_view line) {
  line = text::trim(line);
  if (ends_at(line)) return false;
  if (!std::exchange(begun_, true) && !line.starts_with('{')) read_position(line);
  after_gap_ = line.empty();
  if (in_comment_) read_comment(line);
  for (line = text::trim_front(line); !line.empty(); line = text::trim_front(line)) {
    const std::string_view token = line.substr(0, std::max<std::size_t>(1, line.find_first_of(" \t{();")));
    line.remove_prefix(token.size());
    if (token == "{") {
      read_comment(line);
    } else if (token == ";") {
      draft_.add_comment(node_, std::exchange(line, {}));
    } else if (token == "(") {
      open_variation();
    } else if (token == ")") {
      close_variation();
    } else {
      add_word(token);
    }
  }
  return true;
}

void JieqiText::read_position(std::string_view& line) {
  const std::size_t start = covered_board_at(line);
  if (start == std::string_view::npos) return;
  const std::size_t end = std::min(line.find(" moves", start), line.size());
  draft_.set_start(line.substr(start, end - start));
  line.remove_prefix(end);
}

void JieqiText::read_comment(std::string_view& line) {
  const std::size_t end = line.find('}');
  in_comment_ = end == std::string_view::npos;
  if (!draft_.failed()) comment_.append(line.substr(0, end)).append(in_comment_ ? "\n" : "");
  line.remove_prefix(in_comment_ ? line.size() : end + 1);
  if (!in_comment_) add_comment_with_drawings(draft_, node_, without_entities(std::exchange(comment_, {})));
}

void JieqiText::add_word(std::string_view word) {
  if (const std::optional<std::string_view> result = standard_result(word)) {
    if (!outer_.empty()) return;
    const std::string_view stated = draft_.record().tag("Result");
    if (*result != "*" && (stated.empty() || stated == "*")) draft_.set_tag("Result", *result);
    over_ = true;
    return;
  }
  const std::string folded = text::fold_width(word);
  const std::string_view move = bare_move(folded);
  if (!move.empty() && !move.starts_with('$') && !is_engine_word(move)) node_ = draft_.play(node_, move);
}

void JieqiText::open_variation() {
  if (outer_.size() == kMaxNesting) return draft_.fail(too_deep_message(), Fault::too_large);
  outer_.push_back(node_);
  if (node_ == kRoot) return draft_.fail("a variation stands before the first move");
  node_ = draft_.record().parent(node_);
}

void JieqiText::close_variation() {
  if (outer_.empty())
    return draft_.fail("a \")\" after ply " + std::to_string(draft_.record().ply(node_)) +
                       " closes no variation");
  node_ = outer_.back();
  outer_.pop_back();
}

Record JieqiText::finish() {
  if (in_comment_) draft_.fail("a comment is never closed by \"}\"");
  if (!outer_.empty())
    draft_.fail("the variation at ply " + std::to_string(draft_.record().ply(outer_.back())) +
                " is never closed");
  return draft_.finish();
}

}  // namespace qiguan::records
