#pragma once

#include <optional>
#include <string_view>

namespace qiguan::records {

// What each format calls a tag. A name is empty where the format has none.
struct TagNames {
  std::string_view pgn;
  std::string_view dhtmlxq;
  std::string_view sgf;
  std::string_view headings;  // of text exports, each between bars
};

// The row that has `name` in one column, in any letter case; null if there is none.
const TagNames* find_tag(std::string_view TagNames::*column, std::string_view name);
// The tag for a heading such as 红方 or Event; empty if there is none.
std::string_view tag_for_heading(std::string_view heading);

// Whether every format can write the name: ASCII letters, digits and `_`. Names that describe the file
// rather than the game, such as FEN and Format, are no tags.
bool is_tag_name(std::string_view name);
// Whether the name is that of an SGF property which has no other place in a Record.
bool is_mark_name(std::string_view name);

// `1-0`, `0-1`, `1/2-1/2` or `*` for a xiangqi result as people write it: 红胜, 黑先和, ½-½.
std::optional<std::string_view> standard_result(std::string_view text);

}  // namespace qiguan::records
