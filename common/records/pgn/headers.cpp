#include "common/records/pgn/headers.hpp"

#include <algorithm>
#include <cstddef>

#include "common/records/tags.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

constexpr std::size_t kLongestHeading = 80;

// Word processors turn quotes into curly ones.
std::size_t quote_size(std::string_view text) {
  const text::Character next = text::first_character(text);
  return text::fold_width(next.code) == U'"' || next.code == U'“' || next.code == U'”' ? next.size : 0;
}

// Splits `[Name "` off the text; the name is empty if the text is not so.
std::string_view split_tag_name(std::string_view& text) {
  if (!text.starts_with('[')) return {};
  const std::string_view inside = text::trim_front(text.substr(1, kLongestHeading));
  for (std::size_t size = 0; size < inside.size(); ++size) {
    if (inside[size] == ']' || inside[size] == '[') break;
    if (const std::size_t quote = quote_size(inside.substr(size))) {
      const std::string_view name = text::trim(inside.substr(0, size));
      if (name.find(' ') != std::string_view::npos) break;
      // In Chinese prose a bracket and a curly quote mean nothing.
      if (quote > 1 && !std::ranges::all_of(name, text::is_letter)) break;
      text.remove_prefix(static_cast<std::size_t>(inside.data() - text.data()) + size + quote);
      return name;
    }
  }
  return {};
}

std::string_view take_word(std::string_view& text) {
  text = text::trim_front(text);
  std::size_t size = 0;
  while (size < text.size() && text::fold_width(text::first_character(text.substr(size)).code) != U' ')
    ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

// A board with a rank or two too few counts, so that it is refused as a position and not passed over.
bool is_board(std::string_view word) {
  const auto allowed = [](char code) { return text::is_letter(code) || text::is_digit(code) || code == '/'; };
  return std::ranges::count(word, '/') >= 6 && std::ranges::all_of(word, allowed);
}

// Also as engines are given it: `position fen … moves h2e2`.
std::optional<Heading> bare_position_in(std::string_view line) {
  std::string_view word = take_word(line);
  if (text::equal_ignoring_case(word, "position")) word = take_word(line);
  if (text::equal_ignoring_case(word, "fen")) word = take_word(line);
  const bool standard = text::equal_ignoring_case(word, "startpos");
  if (!standard && !is_board(word)) return std::nullopt;

  Heading heading{"FEN", standard ? "" : std::string(word), line};
  for (word = take_word(line); !word.empty(); word = take_word(line)) {
    const bool field = text::whole_number(word) || (word.size() <= 2 && !text::is_digit(word.front()));
    if (!field && !text::equal_ignoring_case(word, "moves")) break;
    heading.rest = line;
    if (!field) break;
    if (!standard) heading.value.append(" ").append(word);
  }
  return heading;
}

// Labels are padded to line up: 红    方.
std::string label_from(std::string_view text) {
  std::string label = text::fold_width(text);
  std::erase(label, ' ');
  return label;
}

std::size_t colon_in(std::string_view text) {
  const std::string_view head = text.substr(0, kLongestHeading);
  return std::min(head.find(':'), head.find("："));
}

// `红方：甲  耗时：1分` has a second label. One that is not known counts only after a player.
Heading heading_up_to_next_label(std::string_view tag, std::string_view value) {
  constexpr std::size_t kLongestLabel = 12;
  const std::size_t colon = colon_in(value);
  const std::string_view before = colon == std::string_view::npos ? "" : text::trim(value.substr(0, colon));
  std::size_t label = std::string_view::npos;
  for (std::size_t at = 0; at < before.size();) {
    const text::Character next = text::first_character(before.substr(at));
    const bool blank = text::fold_width(next.code) == U' ';
    const std::string name = at == 0 || blank ? label_from(before.substr(at)) : "";
    if (!tag_for_heading(name).empty())
      return {tag, std::string(text::trim(value.substr(0, at))), value.substr(at)};
    const bool of_player = tag == "Red" || tag == "Black" || tag == "White";
    if (blank && of_player && name.size() > 3 && name.size() <= kLongestLabel) label = at;
    at += next.size;
  }
  if (label == std::string_view::npos) return {tag, std::string(value)};
  return {tag, std::string(text::trim(value.substr(0, label))), value.substr(label)};
}

// 【红方】甲
std::optional<Heading> bracketed_heading_in(std::string_view line) {
  constexpr std::string_view kOpening = "【";
  if (!line.starts_with(kOpening)) return std::nullopt;
  const std::size_t end = line.substr(0, kLongestHeading).find("】");
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view tag =
      tag_for_heading(label_from(line.substr(kOpening.size(), end - kOpening.size())));
  std::string_view value = text::trim(line.substr(end + kOpening.size()));
  if (colon_in(value) == 0) value = text::trim(value.substr(text::first_character(value).size));
  if (tag.empty()) return std::nullopt;
  const std::size_t next = std::min(value.find(kOpening), value.size());
  return Heading{tag, std::string(text::trim(value.substr(0, next))), value.substr(next)};
}

}  // namespace

bool opens_tag_pair(std::string_view text) {
  return !split_tag_name(text).empty();
}

std::string_view take_tag_name(std::string_view& text) {
  return split_tag_name(text);
}

// Files are careless with quotes and backslashes, so only a quote before a bracket ends the value.
bool take_tag_value(std::string_view& line, std::string& value) {
  while (!line.empty()) {
    if (line.starts_with("\\\\") || (line.starts_with("\\\"") && text::trim_front(line.substr(2)) != "]")) {
      line.remove_prefix(1);
    } else if (const std::size_t quote = quote_size(line)) {
      const std::string_view after = text::trim_front(line.substr(quote));
      const bool ends_line = after.starts_with(']') && text::trim_front(after.substr(1)).empty();
      if (ends_line || (quote == 1 && after.starts_with(']'))) {
        line = after.substr(1);
        return true;
      }
    }
    value += line.front();
    line.remove_prefix(1);
  }
  return false;
}

std::optional<Heading> heading_in(std::string_view line) {
  if (std::optional<Heading> heading = bracketed_heading_in(line)) return heading;
  const std::size_t colon = colon_in(line);
  if (colon == std::string_view::npos) return bare_position_in(line);

  const std::string name = label_from(line.substr(0, colon));
  const std::string_view value =
      text::trim(line.substr(colon + text::first_character(line.substr(colon)).size));
  if (text::equal_ignoring_case(name, "fen"))
    return bare_position_in(value).value_or(Heading{"FEN", std::string(value)});
  if (const std::string_view tag = tag_for_heading(name); !tag.empty())
    return heading_up_to_next_label(tag, value);
  // 初始局面 and the like. A comment may quote a position too, and is no heading.
  const bool of_position = name.ends_with("局面") || text::lower_case(name).ends_with("fen");
  return of_position && name.find_first_of("{;(") == std::string::npos ? bare_position_in(value)
                                                                       : std::nullopt;
}

std::optional<Heading> playok_heading_in(std::string_view line, bool any_case) {
  const std::string_view name = take_word(line);
  const std::string_view value = text::trim(line);
  if (text::equal_ignoring_case(name, "format") && text::equal_ignoring_case(value, "wxf"))
    return Heading{"Format"};
  if (!any_case && !std::ranges::all_of(name, text::is_upper)) return std::nullopt;
  const TagNames* known = find_tag(&TagNames::pgn, name);
  if (known == nullptr) return std::nullopt;
  if (known->pgn != "Red" && known->pgn != "Black") return Heading{known->pgn, std::string(value)};
  return Heading{known->pgn, std::string(value.substr(0, value.find(';')))};
}

std::optional<std::string> position_in(std::string_view text) {
  constexpr std::size_t kLongestPosition = 160;
  if (text.size() > kLongestPosition) return std::nullopt;
  std::string joined;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (!joined.empty() && !joined.ends_with('/') && !word.starts_with('/')) joined += ' ';
    joined += word;
  }
  const std::optional<Heading> heading = bare_position_in(joined);
  if (!heading || !heading->rest.empty() || heading->value.empty()) return std::nullopt;
  return heading->value;
}

}  // namespace qiguan::records
