#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/records/board.hpp"
#include "common/records/drawings.hpp"
#include "common/records/entities.hpp"
#include "common/records/format_writers.hpp"
#include "common/records/position_cache.hpp"
#include "common/records/start_position.hpp"
#include "common/records/tags.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/notation.hpp"

namespace qiguan::records {
namespace {

std::string tag_pair(std::string_view name, std::string_view value) {
  std::string pair = '[' + std::string(name) + " \"";
  for (const char byte : with_entities(value, "\n")) {
    if (byte == '"' || byte == '\\') pair += '\\';
    pair += byte;
  }
  return pair + "\"]\n";
}

// A line that began with a bracket would start a new game for many programs.
std::string braced(std::string_view comment) {
  std::string written = "{";
  for (const char byte : with_entities(comment, "{}")) {
    written += byte == '[' && written.back() == '\n' ? "&#91;" : std::string(1, byte);
  }
  return written + '}';
}

// `H2-E2`, the only spelling that other programs read in PGN.
std::string dashed_iccs(std::string_view move) {
  const auto upper = [](char file) { return static_cast<char>(file - 'a' + 'A'); };
  return {upper(move[0]), move[1], '-', upper(move[2]), move[3]};
}

std::string with_full_width_digits(std::string_view name) {
  std::string wide;
  for (const char byte : name) {
    if (text::is_digit(byte)) {
      text::append_character(wide, U'０' + (byte - '0'));
    } else {
      wide += byte;
    }
  }
  return wide;
}

// The main line has a round to a line; a variation runs on within its parentheses.
class MovetextWriter {
 public:
  MovetextWriter(const Record& record, Notation notation, std::string& out)
      : record_(record),
        notation_(notation),
        red_begins_(Board(record.game, record.start).turn() == 0),
        out_(out) {
    if (record.game == kXiangqi) positions_.emplace(record, xiangqi_start(record));
  }

  void write() {
    put_comment(kRoot);
    NodeId node = record_.first_child(kRoot);
    while (node != kNoNode) {
      put_move(node);
      // A first child's alternatives come before what follows it.
      if (record_.first_child(record_.parent(node)) == node && record_.next_sibling(node) != kNoNode) {
        node = open(record_.next_sibling(node));
      } else {
        node = record_.first_child(node);
      }
      while (node == kNoNode && !open_.empty()) node = close();
    }
  }

 private:
  NodeId open(NodeId first) {
    put("(");
    open_.push_back(first);
    interrupted_ = true;
    return first;
  }

  // Returns the node to go on with.
  NodeId close() {
    const NodeId first = open_.back();
    open_.pop_back();
    out_ += ')';
    interrupted_ = true;
    if (record_.next_sibling(first) != kNoNode) return open(record_.next_sibling(first));
    return record_.first_child(record_.first_child(record_.parent(first)));
  }

  void put_move(NodeId node) {
    const bool red = (record_.ply(node) % 2 == 1) == red_begins_;
    if (red || interrupted_) {
      if (open_.empty() && out_.back() != '\n') out_ += '\n';
      // Rounds count from the start of the record, whatever the counter of its position.
      const std::size_t round = red ? record_.ply(node) / 2 + 1 : (record_.ply(node) + 1) / 2;
      put(std::to_string(round) + (red ? "." : ". ..."));
    }
    const std::string& move = record_.move(node);
    put(positions_ ? name_of_move(positions_->after(record_.parent(node)), move) : move);
    interrupted_ = put_comment(node);
  }

  // Says whether there was one.
  bool put_comment(NodeId node) {
    const std::string comment = comment_with_drawings(record_, node);
    if (!comment.empty()) put(braced(comment));
    return !comment.empty();
  }

  std::string name_of_move(const xiangqi::Position& before, const std::string& move) const {
    if (notation_ == Notation::iccs) return dashed_iccs(move);
    const xiangqi::Move squares = *xiangqi::parse_iccs(move);
    if (notation_ == Notation::wxf) return xiangqi::to_wxf(before, squares);
    const std::string name = xiangqi::to_chinese(before, squares);
    return notation_ == Notation::chinese_full_width ? with_full_width_digits(name) : name;
  }

  void put(std::string_view token) {
    if (out_.back() != '\n' && out_.back() != '(') out_ += ' ';
    out_ += token;
  }

  const Record& record_;
  Notation notation_;
  bool red_begins_;
  std::optional<PositionCache> positions_;  // none in jieqi, whose moves are written as they are recorded
  std::string& out_;
  std::vector<NodeId> open_;  // the first move of each open variation
  bool interrupted_ = true;   // so a move of Black's needs its number
};

}  // namespace

std::string pgn_text(const Record& record, Notation notation) {
  if (record.game == kJieqi) notation = Notation::iccs;
  std::string out = tag_pair("Game", record.game == kJieqi ? "Jieqi" : "Chinese Chess");
  for (const Tag& tag : record.tags) out += tag_pair(tag.name, tag.value);
  if (!record.start.empty() && record.start != xiangqi::kStandardFen) out += tag_pair("FEN", record.start);
  constexpr std::array<std::string_view, 4> kNotationNames{"Chinese", "WXF", "ICCS", "Chinese"};
  out += tag_pair("Format", kNotationNames.at(static_cast<std::size_t>(notation))) + '\n';

  MovetextWriter(record, notation, out).write();
  if (out.back() != '\n') out += '\n';
  return out.append(standard_result(record.tag("Result")).value_or("*")) + '\n';
}

}  // namespace qiguan::records
