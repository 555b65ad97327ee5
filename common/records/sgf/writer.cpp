#include <string>
#include <vector>

#include "common/gomoku/board.hpp"
#include "common/records/format_writers.hpp"
#include "common/records/sgf/values.hpp"
#include "common/records/start_position.hpp"
#include "common/records/tags.hpp"

namespace qiguan::records {
namespace {

std::string sgf_value(std::string_view text) {
  std::string value = "[";
  for (const char byte : text) {
    if (byte == ']' || byte == '\\') value += '\\';
    value += byte;
  }
  return value + ']';
}

std::string sgf_tags(const Record& record) {
  const std::string ending = sgf_ending({record.tag("Result"), record.tag("Termination")});
  const Ending implied = ending_from_sgf(ending);
  // A result in free text may look like SGF's own, and would come back as another.
  const bool ending_fits = implied.result == record.tag("Result") || record.tag("Result") == "*";
  std::string known_properties;
  std::string extras;
  for (const Tag& tag : record.tags) {
    const TagNames* known = find_tag(&TagNames::pgn, tag.name);
    if (ending_fits && tag.name == "Termination" && tag.value == implied.termination) continue;
    if (ending_fits && tag.name == "Result") {
      known_properties += "RE" + sgf_value(ending);
    } else if (known != nullptr && !known->sgf.empty() && tag.name != "Result") {
      known_properties.append(known->sgf).append(sgf_value(tag.value));
    } else {
      extras += sgf_value(tag.name + ':' + tag.value);
    }
  }
  return extras.empty() ? known_properties : known_properties.append(kSgfExtraTag).append(extras);
}

std::string sgf_stones(const gomoku::Position& start) {
  std::string properties;
  for (const gomoku::Colour colour : {gomoku::kBlack, gomoku::kWhite}) {
    std::string points;
    for (int index = 0; index < gomoku::kPointCount; ++index) {
      const gomoku::Point point = gomoku::nth_point(index);
      if (start.board.at(point) == colour) points += sgf_value(sgf_point(point));
    }
    if (!points.empty()) properties.append(colour == gomoku::kBlack ? "AB" : "AW").append(points);
  }
  if (start != gomoku::Position{}) properties += start.turn == gomoku::kBlack ? "PL[B]" : "PL[W]";
  return properties;
}

std::string sgf_notes(const Record& record, NodeId node) {
  std::string notes = record.comment(node).empty() ? "" : 'C' + sgf_value(record.comment(node));
  std::string_view previous;
  for (const Tag& mark : record.marks(node)) {
    if (mark.name != previous) notes += mark.name;
    notes += sgf_value(mark.value);
    previous = mark.name;
  }
  return notes;
}

}  // namespace

std::string sgf_text(const Record& record) {
  const gomoku::Position start = gomoku_start(record);
  std::string out =
      "(;GM[4]FF[4]CA[UTF-8]SZ[15]" + sgf_tags(record) + sgf_stones(start) + sgf_notes(record, kRoot) + '\n';

  std::vector<NodeId> open;  // the first move of each open parenthesis
  for (NodeId node = record.first_child(kRoot); node != kNoNode;) {
    if (record.next_sibling(record.first_child(record.parent(node))) != kNoNode) {
      out += out.back() == '\n' ? "(" : "\n(";
      open.push_back(node);
    }
    const bool black = (record.ply(node) % 2 == 1) == (start.turn == gomoku::kBlack);
    const auto point = gomoku::parse_point(record.move(node));  // none for a pass
    out.append(black ? ";B" : ";W").append(sgf_value(point ? sgf_point(*point) : ""));
    out += sgf_notes(record, node);
    for (node = record.first_child(node); node == kNoNode && !open.empty(); open.pop_back()) {
      out += ')';
      node = record.next_sibling(open.back());
    }
  }
  return out + ")\n";
}

}  // namespace qiguan::records
