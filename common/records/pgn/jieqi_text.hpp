#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/jieqi_draft.hpp"

namespace qiguan::records {

// Whether a Game or Variant tag names jieqi.
bool names_jieqi(std::string_view value);
// Whether a text holds a FEN with a covered piece.
bool has_covered_position(std::string_view text);
// Whether a line begins a game of jieqi that has no tags: by such a FEN, or a first move with a letter.
bool opens_jieqi(std::string_view line);

// The moves of a game of jieqi, fed line by line: PGN's movetext in coordinates, or an engine's `position`.
class JieqiText {
 public:
  // `head` has the tags, comment and warnings from above the moves, and `fen` is their position, if any.
  JieqiText(const TextStream& stream, const Record& head, std::string_view fen);

  // False, and takes nothing, if the line belongs to the next game.
  bool add_line(std::string_view line);
  Draft& draft() { return draft_; }
  // Throws BrokenGame.
  Record finish();

 private:
  bool ends_at(std::string_view line) const;
  // These take what they have read off the line.
  void read_position(std::string_view& line);
  void read_comment(std::string_view& line);
  void add_word(std::string_view word);
  void open_variation();
  void close_variation();

  JieqiDraft draft_;
  NodeId node_ = kRoot;
  std::vector<NodeId> outer_;  // the last move before each open variation
  std::string comment_;        // while it is open
  bool in_comment_ = false;
  bool begun_ = false;
  bool after_gap_ = false;
  bool over_ = false;
};

}  // namespace qiguan::records
