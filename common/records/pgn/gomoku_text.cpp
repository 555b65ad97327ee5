#include "common/records/pgn/gomoku_text.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/records/pgn/headers.hpp"
#include "common/records/pgn/movetext_lexer.hpp"
#include "common/records/tags.hpp"
#include "common/records/unused_text.hpp"
#include "common/records/xiangqi_readings.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

constexpr std::string_view kCentre = "h8";

struct Item {
  enum class Kind : std::uint8_t { end, point, number, comment, word };

  Kind kind = Kind::end;
  std::string_view text;
  bool joined = false;  // to the item before, with no blank or comma
};

std::size_t number_size(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, text::is_digit) - text.begin());
}

// A letter and a number, on the board or not.
std::size_t square_size(std::string_view text) {
  if (text.empty() || !text::is_letter(text.front())) return 0;
  const std::size_t digits = number_size(text.substr(1));
  return digits == 0 ? 0 : 1 + digits;
}

// Takes an item off a line whose width is folded.
Item take_item(std::string_view& line) {
  Item item{.joined = true};
  for (text::Character next = text::first_character(line);; next = text::first_character(line)) {
    if (next.size == 0) return {};
    const std::string_view after = line.substr(next.size);
    const bool colour =
        (next.code == U'黑' || next.code == U'白') &&
        (square_size(after.substr(std::min(after.find_first_not_of(": "), after.size()))) > 0 ||
         number_size(after) > 0);
    if (!colour && std::u32string_view(U" ,.;:->)!?、。…→").find(next.code) == std::string_view::npos) break;
    item.joined &= next.code == U'-';
    line = after;
  }
  std::size_t size = square_size(line);
  item.kind = Item::Kind::point;
  if (size == 0 && line.front() == '{' && line.find('}') != std::string_view::npos) {
    size = line.find('}') + 1;
    item.kind = Item::Kind::comment;
  } else if (size == 0) {
    size = number_size(line);
    const bool number = size > 0 && first_token(line, false).kind != Token::Kind::result;
    if (!number) size = std::min(line.find(' '), line.size());
    item.kind = number ? Item::Kind::number : Item::Kind::word;
  }
  item.text = line.substr(0, size);
  line.remove_prefix(size);
  return item;
}

// The start of a line, up to its first word.
struct Opening {
  std::vector<std::string> points;
  std::size_t number = 0;  // before the first point
  bool whole = false;      // there is no word
  bool in_pairs = true;    // as xiangqi's coordinates are
};

Opening opening_of(std::string_view line) {
  constexpr std::size_t kEnoughBytes = 256;
  const std::string folded = text::fold_width(line.substr(0, kEnoughBytes));
  std::string_view rest = folded;
  Opening opening;
  for (Item item = take_item(rest); item.kind != Item::Kind::word; item = take_item(rest)) {
    opening.whole = item.kind == Item::Kind::end;
    if (opening.whole) break;
    if (item.kind == Item::Kind::number && opening.points.empty())
      opening.number = text::whole_number(item.text).value_or(0);
    if (item.kind != Item::Kind::point) continue;
    std::string point = text::lower_case(item.text);
    if (!gomoku::parse_point(point)) break;
    const bool second = opening.points.size() % 2 == 1;
    opening.in_pairs &= (opening.points.empty() || item.joined == second) && point.front() <= 'i';
    opening.points.push_back(std::move(point));
  }
  return opening;
}

// 棋谱：h8i9
std::string_view without_label(std::string_view line) {
  constexpr std::size_t kLongestLabel = 40;
  const std::string_view head = line.substr(0, kLongestLabel);
  const std::size_t colon = std::min(head.find(':'), head.find("："));
  if (colon == std::string_view::npos || !opening_of(line).points.empty()) return line;
  const std::string_view rest = line.substr(colon + text::first_character(line.substr(colon)).size);
  return opening_of(rest).points.size() >= 3 ? rest : line;
}

}  // namespace

bool opens_gomoku_moves(std::string_view line) {
  line = without_label(line);
  const Opening opening = opening_of(line);
  if (opening.points.empty()) return false;
  Token first = take_token(line, false);
  if (first.kind == Token::Kind::number) first = take_token(line, false);
  if (first.is_move() && !names_squares(first.text)) return false;  // H8+7
  if (opening.points.front() == kCentre)
    return opening.whole || opening.points.size() > 1 || opening.number == 1;
  if (opening.points.size() == 1) return opening.whole && opening.number == 1;
  if (opening.in_pairs || (!opening.whole && opening.points.size() < 3)) return false;
  // Coordinates may be damaged, or run together, and still be xiangqi.
  const std::vector<std::string> as_xiangqi{std::string(first.text)};
  return playable_opening(as_xiangqi) == 0;
}

GomokuText::GomokuText(const TextStream& stream, const Record& head, std::string_view result)
    : draft_(&stream) {
  for (const Tag& tag : head.tags) {
    // The head was read as xiangqi's, where White is Red.
    if (tag.name != "Result") draft_.set_tag(tag.name == "Red" ? "White" : tag.name, tag.value);
  }
  if (!set_result(result)) draft_.set_tag("Result", result);
  draft_.add_comment(kRoot, head.comment(kRoot));
  draft_.adopt_warnings(head);
}

bool GomokuText::set_result(std::string_view text) {
  // Black moves first, as Red does in xiangqi.
  std::string as_xiangqi(text);
  for (const auto& [colour, seat] :
       {std::pair<std::string_view, std::string_view>{"黑", "红"}, {"白", "黑"}}) {
    if (text.starts_with(colour)) as_xiangqi.replace(0, colour.size(), seat);
  }
  const std::optional<std::string_view> result = standard_result(as_xiangqi);
  if (result && *result != "*") draft_.set_tag("Result", *result);
  return result.has_value();
}

bool GomokuText::ends_at(std::string_view line) const {
  constexpr std::size_t kShortestGame = 5;
  if (!begun_) return false;
  if (opens_tag_pair(line)) return true;
  const Opening opening = opening_of(without_label(line));
  if (opening.points.empty()) {
    const std::optional<Heading> heading = heading_in(line);
    return heading && heading->tag != "Result" && (after_gap_ || !draft_.record().tag(heading->tag).empty());
  }
  if (opening.number > 0) return opening.number == 1 && (after_gap_ || last_number_ > 1);
  const NodeId first = draft_.record().first_child(kRoot);
  const bool begins_alike = first != kNoNode && draft_.record().move(first) == opening.points.front();
  const bool long_line = opening.points.size() >= kShortestGame;
  return (after_gap_ && (begins_alike || long_line)) || (begins_alike && long_line);
}

bool GomokuText::add_line(std::string_view line) {
  line = text::trim(line);
  if (ends_at(line)) return false;
  begun_ = true;
  after_gap_ = line.empty();
  const std::string folded = text::fold_width(without_label(line));
  std::string_view items = folded;
  Item first = take_item(items);
  if (first.kind == Item::Kind::number) first = take_item(items);
  if (first.kind != Item::Kind::word) {
    add_moves(folded);
    return true;
  }
  const std::optional<Heading> heading = heading_in(line);
  if (set_result(heading ? heading->value : line)) return true;
  warn_if_unused(draft_, line);
  if (heading && heading->tag != "FEN") {
    draft_.set_tag(heading->tag, heading->value);
    line = heading->rest;
  }
  draft_.add_comment(node_, line);
  return true;
}

void GomokuText::add_moves(std::string_view line) {
  for (Item item = take_item(line); item.kind != Item::Kind::end && !draft_.failed();
       item = take_item(line)) {
    if (item.kind == Item::Kind::point) {
      node_ = draft_.play(node_, item.text);
    } else if (item.kind == Item::Kind::number) {
      add_number(text::whole_number(item.text).value_or(0));
    } else if (item.kind == Item::Kind::comment) {
      draft_.add_comment(node_, item.text.substr(1, item.text.size() - 2));
    } else if (!set_result(item.text)) {
      // A remark in Chinese is harmless, unless a point clings to it.
      if (std::ranges::any_of(item.text, text::is_letter))
        draft_.fail_at_move(node_, item.text, "this is no point of the 15x15 board");
      draft_.add_comment(node_, item.text);
    }
  }
}

// Numbers count moves or rounds.
void GomokuText::add_number(std::size_t number) {
  const std::size_t ply = draft_.record().ply(node_);
  if (last_number_ > 0 && number > last_number_ + 1 && number != ply + 1 && number != ply / 2 + 1) {
    draft_.warn({.kind = Warning::Kind::round_order,
                 .message = "number " + std::to_string(number) + " follows number " +
                            std::to_string(last_number_) + ", so moves may be missing",
                 .text = std::to_string(number)});
  }
  last_number_ = number;
}

}  // namespace qiguan::records
