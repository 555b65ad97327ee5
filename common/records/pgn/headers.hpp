#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qiguan::records {

// The ways in which PGN and pasted text say something about a game.

// Whether the text begins as `[Name "` does.
bool opens_tag_pair(std::string_view text);
// Takes `[Name "` off such a text and returns the name.
std::string_view take_tag_name(std::string_view& text);
// Takes a tag's value off a line and appends it. False if it goes on in the next line.
bool take_tag_value(std::string_view& line, std::string& value);

struct Heading {
  std::string_view tag;  // a known tag's name, or FEN, or Format
  std::string value;
  std::string_view rest;  // what follows it in the line
};

// `标题: …`, `FEN ：…`, or a FEN by itself.
std::optional<Heading> heading_in(std::string_view line);
// PlayOK's `RED  name ; rating ;;`. Unless `any_case`, only FORMAT may be in lower case.
std::optional<Heading> playok_heading_in(std::string_view line, bool any_case);

// The position that a text consists of, without blanks around its slashes; nothing for any other text.
std::optional<std::string> position_in(std::string_view text);

}  // namespace qiguan::records
