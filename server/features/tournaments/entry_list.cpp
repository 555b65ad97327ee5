#include "server/features/tournaments/entry_list.hpp"

#include <algorithm>
#include <initializer_list>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/base/refusal.hpp"
#include "server/base/unicode.hpp"

namespace qiguan::tournaments {
namespace {

using Marks = std::initializer_list<std::string_view>;

// The length of the first mark that the text starts with, or 0.
std::size_t mark_at_start(std::string_view text, Marks marks) {
  const auto* found =
      std::ranges::find_if(marks, [&](std::string_view mark) { return text.starts_with(mark); });
  return found == marks.end() ? 0 : found->size();
}

std::vector<std::string_view> split_at(std::string_view text, Marks marks) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = mark_at_start(text.substr(at), marks);
    if (length > 0) parts.push_back(text.substr(start, at - start));
    at += std::max<std::size_t>(1, length);
    if (length > 0) start = at;
  }
  parts.push_back(text.substr(start));
  return parts;
}

std::string cell_text(std::string_view cell) {
  cell = text::trim(cell);
  if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"'))
    cell = text::trim(cell.substr(1, cell.size() - 2));
  return std::string(cell);
}

// As in "12. ", "12、" or a first column. Gives the line itself if it has none.
std::string_view without_serial_number(std::string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const std::size_t mark =
      mark_at_start(line.substr(digits), {".", "．", "、", ")", "）", ",", "，", ";", "\t", " "});
  return digits >= 1 && digits <= 3 && mark > 0 ? text::trim(line.substr(digits + mark)) : line;
}

void add_readings(std::string_view line, std::vector<Reading>& readings) {
  readings.push_back({cell_text(line)});
  const std::vector<std::string_view> cells = split_at(line, {"\t", ",", "，", ";", "；", "|"});
  if (cells.size() > 1) return readings.push_back({cell_text(cells[0]), cell_text(cells[1])});
  const std::string_view first_word = split_at(line, {" ", "\u3000"}).front();
  if (first_word != line)
    readings.push_back({cell_text(first_word), cell_text(line.substr(first_word.size()))});
}

}  // namespace

std::vector<ListLine> read_entry_list(std::string_view pasted) {
  pasted.remove_prefix(mark_at_start(pasted, {"\uFEFF"}));
  std::vector<ListLine> lines;
  std::size_t number = 0;
  for (const std::string_view untrimmed : split_at(pasted, {"\r\n", "\n", "\r", "\u2028"})) {
    ++number;
    const std::string_view line = text::trim(untrimmed);
    if (!has_visible_character(line) || line.find_first_not_of(",;\t ") == std::string_view::npos) continue;
    if (lines.size() == kMaxListLines)
      throw Refusal(Code::bad_request, fmt::format("A list has up to {} lines.", kMaxListLines), "too_long");
    ListLine& read = lines.emplace_back(ListLine{number, std::string(line)});
    if (const std::string_view rest = without_serial_number(line); rest != line)
      add_readings(rest, read.readings);
    add_readings(line, read.readings);
  }
  return lines;
}

}  // namespace qiguan::tournaments
