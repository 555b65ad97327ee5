#include <string>
#include <utility>

#include "common/records/entities.hpp"
#include "common/records/format_reader.hpp"
#include "common/records/limits.hpp"
#include "common/records/pgn/game.hpp"
#include "common/records/pgn/gomoku_text.hpp"
#include "common/records/pgn/jieqi_text.hpp"
#include "common/records/pgn/position_line.hpp"
#include "common/records/pgn/text_ahead.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

constexpr std::size_t kLongestBareLabel = 7;  // "FEN ：", and less than "startpos"

// Cuts the text into headers, comments, prose and tokens, and hands them to one PgnGame after another.
class PgnReader final : public FormatReader {
 public:
  explicit PgnReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override {
    while (!rest_.empty() || !stream_.at_end()) {
      PgnGame game(stream_);
      read_game(game);
      if (std::exchange(at_gomoku_, false)) return read_gomoku(game);
      if (std::exchange(at_jieqi_, false) || game.is_jieqi()) return read_jieqi(game);
      if (std::optional<Record> record = game.finish()) return record;
    }
    return std::nullopt;
  }

 private:
  void read_game(PgnGame& game) {
    for (;;) {
      if (rest_.empty()) {
        if (!next_line()) return;
        rest_ = text::trim_front(rest_);
        if (rest_.empty()) game.add_blank_line();
      }
      game.draft().set_line(line_number_);
      if (line_.size() > kMaxGameBytes) {
        game.break_off(too_long_message(), Fault::too_large);
        rest_ = {};
      }
      at_jieqi_ = reaches_jieqi(game);
      if (at_jieqi_) return;
      if (!rest_.empty() && !(starts_line_ ? read_line_start(game) : read_token(game))) return;
    }
  }

  Record read_gomoku(PgnGame& head) {
    GomokuText game(stream_, head.head(), head.written_result());
    do {
      game.draft().set_line(line_number_);
    } while (game.add_line(rest_) && next_line());
    rest_ = text::trim_front(rest_);
    return game.draft().finish();
  }

  bool reaches_jieqi(const PgnGame& game) const {
    if (game.context().stage != ProseContext::Stage::before_moves || rest_.empty() ||
        opens_tag_pair(text::trim_front(rest_)))
      return false;
    if (game.is_jieqi()) return !heading_in(rest_);
    return starts_line_ && game.written_fen().empty() && !rest_.starts_with('{') && opens_jieqi(rest_);
  }

  Record read_jieqi(PgnGame& head) {
    JieqiText game(stream_, head.head(), head.written_fen());
    do {
      game.draft().set_line(line_number_);
    } while (game.add_line(rest_) && next_line());
    rest_ = text::trim_front(rest_);
    return game.finish();
  }

  TextAhead look_ahead(std::string_view from, bool san) {
    constexpr std::size_t kReachBytes = 1024;
    std::string text(from.substr(0, kReachBytes));
    if (text.size() < kReachBytes) text.append("\n").append(stream_.peek(kReachBytes - text.size()));
    return survey_ahead(text, san);
  }

  bool next_line() {
    line_.clear();
    rest_ = {};
    if (stream_.at_end()) return false;
    line_number_ = stream_.line();
    if (stream_.take_until("\n", line_) != '\0') stream_.skip(1);
    rest_ = line_;
    starts_line_ = whole_line_ = true;
    return true;
  }

  // These return false, and take nothing, when the next game begins.
  bool read_line_start(PgnGame& game) {
    if (opens_tag_pair(rest_)) return read_tag_pair(game);
    if (rest_.front() == '%') {  // PGN's escape line
      game.pass_over(std::exchange(rest_, {}));
      return true;
    }
    if (const auto variation = variation_heading_in(rest_); variation && game.context().numbered) {
      game.add_variation(*variation);
      rest_ = {};
      return true;
    }
    if (whole_line_) {
      if (const std::optional<PositionLine> position = position_line_in(rest_))
        return read_position(game, *position);
      if (game.may_end_at_line(rest_) && game.ends_before(look_ahead(rest_, game.context().san)))
        return false;
    }
    if (const std::optional<Heading> heading = heading_here(game)) {
      if (game.ends_at_heading(*heading)) return false;
      // `FEN:` alone may have its value in the next line.
      const bool unfilled =
          heading->tag == "FEN" && heading->value.empty() && text::trim(rest_).size() <= kLongestBareLabel;
      const bool taken = unfilled || game.add_heading(*heading);
      if (!taken) game.add_prose(rest_);
      rest_ = taken ? text::trim_front(heading->rest) : std::string_view();
      starts_line_ = heading->tag != "FEN";
      whole_line_ = false;
      return true;
    }
    if (game.context().stage == ProseContext::Stage::before_moves) {
      const bool san = opens_san_moves(rest_);
      if (san) game.expect_san();
      at_gomoku_ = !san && game.may_be_gomoku() && opens_gomoku_moves(rest_);
      if (at_gomoku_) return false;
    }
    if (const std::size_t size = prose_size(rest_, game.context())) {
      game.add_prose(rest_.substr(0, size));
      rest_.remove_prefix(size);
      starts_line_ = false;
      return true;
    }
    return read_token(game);
  }

  bool read_position(PgnGame& game, const PositionLine& position) {
    if (game.ends_at_position(position, look_ahead(position.rest, game.context().san))) return false;
    whole_line_ = false;
    if (game.add_position(position)) {
      line_ = position.rest;
      rest_ = text::trim_front(line_);
    } else {
      game.add_prose(std::exchange(rest_, {}));
    }
    return true;
  }

  std::optional<Heading> heading_here(const PgnGame& game) const {
    if (std::optional<Heading> heading = heading_in(rest_)) return heading;
    std::optional<Heading> heading = playok_heading_in(rest_, game.is_playok());
    const bool expected = game.context().stage == ProseContext::Stage::before_moves;
    return heading && (expected || heading->tag == "Format") ? heading : std::nullopt;
  }

  bool read_token(PgnGame& game) {
    std::string_view after = rest_;
    const Token token = take_token(after, game.context().san);
    if (game.ends_at_token(token, starts_line_)) return false;
    rest_ = after;
    if (token.kind == Token::Kind::tag) return read_tag_pair(game);
    const bool whole_line = std::exchange(starts_line_, false);
    const bool may_be_remark = token.kind == Token::Kind::open && !game.draft().failed();

    if (token.kind == Token::Kind::end) {
      if (whole_line) game.add_blank_line();
    } else if (token.kind == Token::Kind::brace) {
      read_comment(game);
    } else if (token.kind == Token::Kind::semicolon) {
      // People who type a list of moves use it as a separator.
      const Token next = first_token(rest_, false);
      const bool separates =
          !game.has_tag_pairs() && !whole_line && (next.is_move() || next.kind == Token::Kind::number);
      if (!separates) game.add_comment(std::exchange(rest_, {}));
    } else if (const std::size_t size = may_be_remark ? bracketed_remark_size(rest_) : 0) {
      game.add_comment(rest_.substr(0, size));
      rest_.remove_prefix(size);
      rest_.remove_prefix(text::first_character(rest_).size);
    } else {
      game.add_token(token);
    }
    return true;
  }

  bool read_tag_pair(PgnGame& game) {
    std::string_view after = rest_;
    const std::string name(take_tag_name(after));
    if (game.ends_at_tag(name)) return false;
    rest_ = after;
    std::string value;
    for (bool gap = false; !take_tag_value(rest_, value); gap |= text::trim(rest_).empty()) {
      const bool more = next_line();
      if (!more || opens_tag_pair(text::trim_front(rest_))) {
        const std::string cause = "the tag " + excerpt(name) + " is never closed";
        // After a blank line the moves have gone by, and the next tag is another game's.
        gap || !more ? game.break_off(cause) : game.draft().fail(cause);
        rest_ = text::trim_front(rest_);
        return true;
      }
      if (game.draft().failed()) value.clear();
      value += '\n';
    }
    game.add_tag(name, without_entities(value));
    starts_line_ = false;
    return true;
  }

  void read_comment(PgnGame& game) {
    std::string comment;
    bool closing_seen = false;
    std::size_t end = rest_.find('}');
    for (; end == std::string_view::npos; end = rest_.find('}')) {
      if (!game.draft().failed()) comment.append(rest_).append("\n");
      const bool more = next_line();
      const bool at_tag = more && !closing_seen && opens_tag_pair(text::trim_front(rest_));
      closing_seen |= at_tag && comment_closes();
      if (!more || (at_tag && !closing_seen)) {
        game.break_off("a comment is never closed by \"}\"");
        rest_ = text::trim_front(rest_);
        return;
      }
    }
    comment.append(rest_.substr(0, end));
    game.add_comment(without_entities(comment));
    rest_.remove_prefix(end + 1);
    starts_line_ = false;
  }

  // A comment may quote tags, but one that lacks its brace must not swallow the games after it.
  bool comment_closes() {
    constexpr std::size_t kReachBytes = 64 * 1024;
    const std::size_t brace = rest_.find_first_of("{}");
    return (brace == std::string_view::npos ? stream_.find_ahead("{}", kReachBytes) : rest_[brace]) == '}';
  }

  TextStream& stream_;
  std::string line_;
  std::string_view rest_;  // of line_
  std::size_t line_number_ = 0;
  bool starts_line_ = true;  // or follows a label and its value
  bool whole_line_ = true;
  bool at_gomoku_ = false;
  bool at_jieqi_ = false;
};

}  // namespace

std::unique_ptr<FormatReader> pgn_reader(TextStream& stream) {
  return std::make_unique<PgnReader>(stream);
}

}  // namespace qiguan::records
