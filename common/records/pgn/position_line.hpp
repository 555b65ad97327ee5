#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qiguan::records {

// A line of text that gives a position: by itself, behind a label, in a link, or as `title|FEN|moves`.
struct PositionLine {
  std::string label;  // empty if it says nothing of the game
  std::string fen;
  std::string rest;      // to be read as a line of its own
  bool headed = false;   // it is alone or called FEN or 局面, not mentioned in passing
  bool listed = false;   // in columns, of which the first is the title
  bool closing = false;  // it is called the final position
};

// Nothing if the line has no position, or only quotes one in a comment.
std::optional<PositionLine> position_line_in(std::string_view line);

// Whether a label or a tag's name speaks of the end of the game.
bool names_final_position(std::string_view label);

}  // namespace qiguan::records
