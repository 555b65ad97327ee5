#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "common/gomoku/fen.hpp"
#include "common/jieqi/fen.hpp"
#include "common/records/format_writers.hpp"
#include "common/records/lines.hpp"
#include "common/xiangqi/fen.hpp"

namespace qiguan::records {
namespace {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Starts another element of an array or object.
std::string& separated(std::string& list) {
  return list.empty() ? list : list += ',';
}

std::string json_line(const Record& record, const Line& line) {
  std::string moves;
  std::string comments;
  std::string marks;
  for (const NodeId node : line.nodes) {
    if (node != kRoot) separated(moves).append("\"").append(record.move(node)).append("\"");
    const auto key = [&] { return '"' + std::to_string(record.ply(node)) + "\":"; };
    if (!record.comment(node).empty())
      separated(comments).append(key()).append(json_string(record.comment(node)));
    std::string pairs;
    for (const Tag& mark : record.marks(node))
      separated(pairs) += '[' + json_string(mark.name) + ',' + json_string(mark.value) + ']';
    if (!pairs.empty()) separated(marks) += key() + '[' + pairs + ']';
  }
  return "\"moves\":[" + moves + "],\"comments\":{" + comments + '}' +
         (marks.empty() ? "" : ",\"marks\":{" + marks + '}');
}

std::string json_fen(const Record& record) {
  if (record.game == kXiangqi)
    return json_string(record.start.empty() ? xiangqi::kStandardFen : record.start);
  if (record.game == kJieqi) return json_string(record.start.empty() ? jieqi::kStandardFen : record.start);
  return record.start.empty() || record.start == gomoku::kStandardFen ? "null" : json_string(record.start);
}

}  // namespace

// Written as text, because building a document first takes longer than reading the game did.
std::string json_element(const Record& record) {
  const std::vector<Line> lines = lines_of(record);
  std::string tags;
  for (const Tag& tag : record.tags) separated(tags) += json_string(tag.name) + ':' + json_string(tag.value);
  std::string variations;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const Line& line = lines[index];
    separated(variations) += "{\"parent\":" + std::to_string(line.parent) +
                             ",\"ply\":" + std::to_string(record.ply(line.nodes.front()) - 1) + ',' +
                             json_line(record, line) + '}';
  }
  return "{\"fen\":" + json_fen(record) + ',' + json_line(record, lines.front()) + ",\"tags\":{" + tags +
         "},\"variations\":[" + variations + "]}";
}

}  // namespace qiguan::records
