#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "common/records/pgn/headers.hpp"
#include "common/records/pgn/movetext_lexer.hpp"
#include "common/records/pgn/movetext_tree.hpp"
#include "common/records/pgn/prose.hpp"
#include "common/records/text_stream.hpp"
#include "common/records/xiangqi_draft.hpp"

namespace qiguan::records {

class RoundOrder;
struct PositionLine;
struct TextAhead;

// One game of PGN or pasted text, fed piece by piece. Neither has to mark where a game ends, so the `ends_at`
// questions say whether a piece already belongs to the next one.
class PgnGame {
 public:
  explicit PgnGame(const TextStream& stream);
  ~PgnGame();

  bool ends_at_tag(std::string_view name) const;
  bool ends_at_heading(const Heading& heading) const;
  bool ends_at_token(const Token& token, bool starts_line) const;
  bool ends_at_position(const PositionLine& position, const TextAhead& ahead);
  // Games that have no tags or numbers end where the moves ahead belong to another. The first is a cheap
  // test.
  bool may_end_at_line(std::string_view line) const;
  bool ends_before(const TextAhead& ahead);

  void add_tag(std::string_view name, std::string_view value);
  // False if the line is no heading here, but prose that happens to begin like one.
  bool add_heading(const Heading& heading);
  // False if the game does not start from it.
  bool add_position(const PositionLine& position);
  void add_variation(const VariationHeading& heading);
  void add_blank_line() { after_gap_ = after_blank_ = true; }
  void add_prose(std::string_view prose);
  void add_comment(std::string_view text);
  // For text that is not kept.
  void pass_over(std::string_view text) { warn_if_like_game(text, 1); }
  void expect_san() { context_.san = true; }
  // For tokens that are complete in themselves.
  void add_token(const Token& token);
  // For a fault that leaves the rest of the game's text unreadable.
  void break_off(const std::string& cause, Fault fault = Fault::malformed);

  Draft& draft() { return draft_; }
  const ProseContext& context() const { return context_; }
  bool has_tag_pairs() const { return tag_pairs_; }
  bool is_playok() const { return named_.contains("format") && !tag_pairs_; }
  bool may_be_gomoku() const;
  bool is_jieqi() const { return is_jieqi_ && !has_moves_; }
  // What came before the moves, for a game that turns out to be gomoku or jieqi.
  const Record& head();
  const std::string& written_result() const { return written_result_; }
  const std::string& written_fen() const { return written_fen_; }

  // Nothing if the text held no game. Throws BrokenGame.
  std::optional<Record> finish();

 private:
  void add_header(std::string_view name, std::string_view value);
  void add_result(std::string_view text);
  void enter_moves();
  void comment(std::string_view text);
  void warn_if_like_game(std::string_view text, std::size_t fewest_moves);
  void warn_of_closing_prose();
  bool is_shown(std::string_view fen);
  void find_start_in_tags();
  void settle_head();
  XiangqiDraft::Ranks likely_ranks() const;

  XiangqiDraft draft_;
  MovetextTree tree_;
  std::unique_ptr<RoundOrder> rounds_;  // everything reaches the tree through it
  ProseContext context_;
  std::set<std::string, std::less<>> named_;  // the headers so far, in lower case
  std::string title_;                         // prose that came before anything else
  std::string_view result_;
  std::string written_result_;
  std::string written_fen_;
  std::optional<Warning> closing_prose_;  // quotes moves, and no move has followed it
  std::size_t last_number_ = 0;
  std::size_t first_move_line_ = 0;
  std::size_t last_move_line_ = 0;
  bool names_xiangqi_ = false;
  bool is_jieqi_ = false;
  bool tag_pairs_ = false;
  bool has_moves_ = false;
  bool after_gap_ = false;  // a blank line or prose came last
  bool after_blank_ = false;
  bool within_wrapper_ = false;
};

}  // namespace qiguan::records
