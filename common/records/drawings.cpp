#include "common/records/drawings.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/gomoku/point.hpp"
#include "common/records/sgf/values.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

constexpr std::string_view kCircleCommand = "[%csl ";
constexpr std::string_view kArrowCommand = "[%cal ";

std::optional<std::string> letters_of_point(std::string_view game, std::string_view point) {
  if (game == kGomoku) {
    const std::optional<gomoku::Point> parsed = gomoku::parse_point(point);
    return parsed ? std::optional(sgf_point(*parsed)) : std::nullopt;
  }
  if (point.size() != 2 || point[0] < 'a' || point[0] > 'i' || !text::is_digit(point[1])) return std::nullopt;
  return std::string{point[0], static_cast<char>('a' + ('9' - point[1]))};
}

// Empty for any other mark.
std::string xiangqi_shape_of(const Tag& mark) {
  std::string shape;
  for (std::size_t at = 0; at + 1 < mark.value.size(); at += 3)
    shape += {mark.value[at], static_cast<char>('9' - (mark.value[at + 1] - 'a'))};
  return mark_of_shape(kXiangqi, shape) == mark ? shape : "";
}

// Takes that command off the end of the text, if it is there and holds only green shapes of its kind.
std::vector<Tag> take_command(std::string_view& text, std::string_view command) {
  const std::size_t begin = text.ends_with(']') ? text.rfind(command) : std::string_view::npos;
  if (begin == std::string_view::npos) return {};
  std::string_view list = text.substr(begin + command.size());
  list.remove_suffix(1);
  std::vector<Tag> marks;
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    std::optional<Tag> mark = item.starts_with('G') ? mark_of_shape(kXiangqi, item.substr(1)) : std::nullopt;
    if (!mark || (mark->name == "AR") != (command == kArrowCommand)) return {};
    marks.push_back(std::move(*mark));
  }
  text = text.substr(0, begin);
  return marks;
}

std::string command_for(const std::vector<Tag>& marks, std::string_view name, std::string_view command) {
  std::string list;
  for (const Tag& mark : marks) {
    const std::string shape = mark.name == name ? xiangqi_shape_of(mark) : "";
    if (!shape.empty()) list.append(list.empty() ? "G" : ",G").append(shape);
  }
  return list.empty() ? "" : std::string(command) + list + ']';
}

bool ends_like_command(std::string_view comment) {
  std::string_view rest = comment;
  take_command(rest, kArrowCommand);
  take_command(rest, kCircleCommand);
  return rest.size() < comment.size();
}

}  // namespace

std::optional<Tag> mark_of_shape(std::string_view game, std::string_view shape) {
  const std::size_t second = std::min(shape.find_first_not_of("0123456789", 1), shape.size());
  const std::optional<std::string> from = letters_of_point(game, shape.substr(0, second));
  if (!from) return std::nullopt;
  if (second == shape.size()) return Tag{"CR", *from};
  const std::optional<std::string> to = letters_of_point(game, shape.substr(second));
  if (!to || to == from) return std::nullopt;
  return Tag{"AR", *from + ':' + *to};
}

bool is_drawing(const Tag& mark) {
  return mark.name == "CR" || mark.name == "AR";
}

std::string comment_with_drawings(const Record& record, NodeId node) {
  const std::string& comment = record.comment(node);
  std::string commands = command_for(record.marks(node), "CR", kCircleCommand) +
                         command_for(record.marks(node), "AR", kArrowCommand);
  // An empty command keeps the comment's own end from being read as one.
  if (commands.empty() && ends_like_command(comment)) commands = std::string(kArrowCommand) + ']';
  return comment.empty() || commands.empty() ? comment + commands : comment + ' ' + commands;
}

void add_comment_with_drawings(Draft& draft, NodeId node, std::string_view text) {
  std::vector<Tag> arrows = take_command(text, kArrowCommand);
  std::vector<Tag> circles = take_command(text, kCircleCommand);
  draft.add_comment(node, text);
  for (Tag& circle : circles) draft.add_mark(node, std::move(circle));
  for (Tag& arrow : arrows) draft.add_mark(node, std::move(arrow));
}

}  // namespace qiguan::records
