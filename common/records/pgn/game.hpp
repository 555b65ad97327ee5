#pragma once

#include <cstddef>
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

// One game of PGN or pasted text, fed piece by piece. Neither has to mark where a game ends, so the `ends_at`
// questions say whether a piece already belongs to the next one.
class PgnGame {
 public:
  explicit PgnGame(const TextStream& stream) : draft_(&stream), tree_(draft_) {}

  bool ends_at_tag(std::string_view name) const;
  bool ends_at_heading(const Heading& heading) const;
  bool ends_at_token(const Token& token, bool starts_line) const;

  void add_tag(std::string_view name, std::string_view value);
  // False if the line is no heading here, but prose that happens to begin like one.
  bool add_heading(const Heading& heading);
  void add_variation(const VariationHeading& heading);
  void add_blank_line() { after_gap_ = true; }
  void add_prose(std::string_view prose);
  void add_comment(std::string_view comment);
  // For tokens that are complete in themselves.
  void add_token(const Token& token);
  // For a fault that leaves the rest of the game's text unreadable.
  void break_off(const std::string& cause, Fault fault = Fault::malformed);

  Draft& draft() { return draft_; }
  const ProseContext& context() const { return context_; }
  bool has_tag_pairs() const { return tag_pairs_; }
  bool is_playok() const { return named_.contains("format") && !tag_pairs_; }

  // Nothing if the text held no game. Throws BrokenGame.
  std::optional<Record> finish();

 private:
  void add_header(std::string_view name, std::string_view value);
  void add_result(std::string_view text);
  void enter_moves();

  XiangqiDraft draft_;
  MovetextTree tree_;
  ProseContext context_;
  std::set<std::string, std::less<>> named_;  // the headers so far, in lower case
  std::string title_;                         // prose that came before anything else
  std::string_view result_;
  std::size_t last_number_ = 0;
  bool tag_pairs_ = false;
  bool has_moves_ = false;
  bool after_gap_ = false;  // a blank line or prose came last
  bool within_wrapper_ = false;
};

}  // namespace qiguan::records
