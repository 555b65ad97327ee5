#include <string>
#include <vector>

#include "common/records/drawings.hpp"
#include "common/records/entities.hpp"
#include "common/records/format_writers.hpp"
#include "common/records/lines.hpp"
#include "common/records/piece_table.hpp"
#include "common/records/start_position.hpp"
#include "common/records/tags.hpp"
#include "common/xiangqi/fen.hpp"

namespace qiguan::records {
namespace {

// The text ends up in web pages, so HTML's own characters are escaped too.
std::string ubb_field(std::string_view name, std::string_view value) {
  std::string field = "[DhtmlXQ_" + std::string(name) + ']';
  for (const char byte : with_entities(value, "[]|<>\"'"))
    field += byte == '\n' ? "||" : std::string(1, byte);
  return field + "[/DhtmlXQ_" + std::string(name) + "]\n";
}

std::string ubb_tag(const Tag& tag) {
  const TagNames* known = find_tag(&TagNames::pgn, tag.name);
  // The prefix keeps a tag apart from the fields that mean something.
  if (known == nullptr || known->dhtmlxq.empty()) return ubb_field("tag_" + tag.name, tag.value);
  if (tag.name != "Result") return ubb_field(known->dhtmlxq, tag.value);
  if (tag.value == "1-0" || tag.value == "0-1")
    return ubb_field("result", tag.value == "1-0" ? "红胜" : "黑胜");
  if (tag.value == "1/2-1/2" || tag.value == "*")
    return ubb_field("result", tag.value == "*" ? "未知" : "和棋");
  return ubb_field("tag_Result", tag.value);
}

std::string ubb_square(TableSquare square) {
  return {static_cast<char>('0' + square.file), static_cast<char>('9' - square.rank)};
}

std::string ubb_moves(const Record& record, const Line& line) {
  std::string digits;
  for (const NodeId node : line.nodes) {
    const std::string& move = record.move(node);
    for (std::size_t at = 0; at < move.size(); at += 2)
      digits += ubb_square({move[at] - 'a', move[at + 1] - '0'});
  }
  return digits;
}

}  // namespace

std::string dhtmlxq_text(const Record& record) {
  std::string out = "[DhtmlXQ]\n";
  for (const Tag& tag : record.tags) out += ubb_tag(tag);

  const xiangqi::Position start = xiangqi_start(record);
  const std::string fen = xiangqi::to_fen(start);
  std::string binit;
  for (const std::optional<TableSquare>& square : table_of(fen)) binit += square ? ubb_square(*square) : "99";
  out += ubb_field("binit", binit);
  // Otherwise the first move tells whose turn it is.
  if (record.move_count() == 0 && start.turn() == xiangqi::kBlack) out += ubb_field("fen", fen);

  const std::vector<Line> lines = lines_of(record);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Line& line = lines[index];
    const std::string number = std::to_string(index);
    const std::string place =
        std::to_string(line.parent) + '_' + std::to_string(record.ply(line.nodes.front()));
    out += ubb_field(index == 0 ? "movelist" : std::string("move_").append(place).append("_").append(number),
                     ubb_moves(record, line));
    for (const NodeId node : line.nodes) {
      const std::string comment = comment_with_drawings(record, node);
      if (comment.empty()) continue;
      out +=
          ubb_field("comment" + (index == 0 ? "" : number + '_') + std::to_string(record.ply(node)), comment);
    }
  }
  return out + "[/DhtmlXQ]\n";
}

}  // namespace qiguan::records
