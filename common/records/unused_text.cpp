#include "common/records/unused_text.hpp"

#include <algorithm>

#include "common/gomoku/point.hpp"
#include "common/records/pgn/move_shape.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen_spelling.hpp"

namespace qiguan::records {
namespace {

constexpr std::size_t kMostMoves = 8;

bool is_alphanumeric(char code) {
  return text::is_letter(code) || text::is_digit(code);
}

std::size_t point_size(std::string_view text) {
  for (const std::size_t size : {3U, 2U}) {
    if (text.size() >= size && gomoku::parse_point(text::lower_case(text.substr(0, size)))) return size;
  }
  return 0;
}

// One point is as likely a code, so it takes three in a row.
bool opens_points(std::string_view text) {
  for (int count = 0; count < 3; ++count) {
    const std::size_t size = point_size(text);
    if (size == 0) return false;
    text.remove_prefix(std::min(text.find_first_not_of(" ,.-0123456789", size), text.size()));
  }
  return true;
}

// `;B[hh]` and `[DhtmlXQ_movelist]7747`.
std::size_t markup_size(std::string_view text) {
  if (text.starts_with(";B[") || text.starts_with(";W[")) return std::min<std::size_t>(6, text.size());
  if (!text::starts_ignoring_case(text, "movelist")) return 0;
  const std::string_view near = text.substr(0, 24);
  const std::size_t digits = near.find_first_not_of("]='\" ", 8);
  const bool filled = digits != std::string_view::npos && digits + 4 <= near.size() &&
                      text::whole_number(near.substr(digits, 4));
  return filled ? digits + 4 : 0;
}

// In ASCII a move is a whole word, or is followed by another: an address can hold `a1b2`.
std::size_t xiangqi_size(std::string_view text) {
  const std::size_t size = move_size(text);
  if (size == 0 || text::first_character(text).size > 1) return size;
  const std::string_view after = text.substr(size);
  const bool whole = after.empty() || !is_alphanumeric(after.front()) || move_size(after) > 0;
  return whole && std::ranges::any_of(text.substr(0, size), text::is_letter) ? size : 0;
}

std::vector<std::string_view> shapes_within(std::string_view text) {
  std::vector<std::string_view> shapes;
  bool has_points = false;
  for (bool in_word = false; !text.empty() && shapes.size() < kMostMoves;) {
    const text::Character next = text::first_character(text);
    std::size_t size = markup_size(text);
    if (size == 0 && (!in_word || next.size > 1)) size = xiangqi_size(text);
    if (size == 0 && !in_word) {
      has_points = has_points || opens_points(text);
      if (has_points) size = point_size(text);
    }
    if (size > 0) shapes.push_back(text.substr(0, size));
    in_word = size == 0 && (is_alphanumeric(text.front()) || text.front() == '/' || text.front() == '#');
    text.remove_prefix(size > 0 ? size : next.size);
  }
  return shapes;
}

Warning unused(Warning::Kind kind, std::string_view text, std::size_t line) {
  Warning warning{.kind = kind, .text = excerpt(text::trim(text.substr(0, text.find('\n')))), .line = line};
  const bool position = kind == Warning::Kind::unused_position;
  warning.message = '"' + warning.text +
                    (position ? "\" looks like a position, but the game does not start from it"
                              : "\" looks like moves, but they are in no line of the game");
  return warning;
}

}  // namespace

std::vector<std::string> moves_within(std::string_view text) {
  const std::vector<std::string_view> shapes = shapes_within(text);
  return {shapes.begin(), shapes.end()};
}

std::optional<Warning> warning_about(std::string_view text, std::size_t line, std::size_t fewest_moves) {
  const auto line_after = [line](std::string_view passed) {
    return line == 0 ? 0 : line + static_cast<std::size_t>(std::ranges::count(passed, '\n'));
  };
  if (const std::optional<xiangqi::FoundFen> found = xiangqi::find_fen(text))
    return unused(Warning::Kind::unused_position, found->fen, line_after(found->before));
  const std::vector<std::string_view> shapes = shapes_within(text);
  if (shapes.empty() || shapes.size() < fewest_moves) return std::nullopt;
  const auto at = static_cast<std::size_t>(shapes.front().data() - text.data());
  return unused(Warning::Kind::unused_moves, text.substr(at), line_after(text.substr(0, at)));
}

void warn_if_unused(Draft& draft, std::string_view text, std::size_t fewest_moves) {
  if (std::optional<Warning> warning = warning_about(text, 0, fewest_moves)) draft.warn(std::move(*warning));
}

}  // namespace qiguan::records
