#include "common/records/dhtmlxq/game.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "common/records/drawings.hpp"
#include "common/records/entities.hpp"
#include "common/records/piece_table.hpp"
#include "common/records/tags.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

// The numbers of a name such as `move_0_5_1`, after its prefix; empty if the name has another form.
std::vector<std::size_t> numbers_after(std::string_view name, std::string_view prefix) {
  if (!name.starts_with(prefix)) return {};
  std::vector<std::size_t> numbers;
  for (name.remove_prefix(prefix.size());;) {
    const std::size_t end = name.find('_');
    const auto number = text::whole_number(name.substr(0, end));
    if (!number) return {};
    numbers.push_back(*number);
    if (end == std::string_view::npos) return numbers;
    name.remove_prefix(end + 1);
  }
}

// Forums break long runs of digits with blanks.
std::string without_blanks(std::string_view text) {
  std::string kept;
  while (!(text = text::trim_front(text)).empty()) {
    kept += text.front();
    text.remove_prefix(1);
  }
  return kept;
}

std::string field_text(std::string_view value) {
  std::string lines;
  for (std::size_t bars = value.find("||"); bars != std::string_view::npos; bars = value.find("||")) {
    lines.append(value.substr(0, bars)).append("\n");
    value.remove_prefix(bars + 2);
  }
  return without_entities(lines.append(value));
}

TableSquare dhtmlxq_square(std::string_view digits) {
  return {digits[0] - '0', '9' - digits[1]};
}

}  // namespace

bool DhtmlxqGame::ends_at(std::string_view name) const {
  return has_moves() && (name == "movelist" || (name == "binit" && !binit_.empty()) ||
                         (name == "title" && !draft_.record().tag("Title").empty()));
}

void DhtmlxqGame::add(std::string_view name, std::string_view value, std::size_t line) {
  has_fields_ = true;
  if (text::trim(value).empty() || draft_.failed()) return;
  const std::string key = text::lower_case(name);
  if (key == "binit") {
    binit_ = without_blanks(value);
  } else if (key == "fen") {
    fen_ = value;
  } else if (key == "movelist") {
    add_branch(0, {0, 1, without_blanks(value), line});
  } else if (const auto branch = numbers_after(key, "move_"); branch.size() == 3) {
    add_branch(branch[2], {branch[0], branch[1], without_blanks(value), line});
  } else if (const auto place = numbers_after(key, "comment"); place.size() == 1 || place.size() == 2) {
    std::string& comment = comments_[{place.size() == 2 ? place.front() : 0, place.back()}];
    if (comment != value) comment.append(comment.empty() ? "" : "\n").append(value);
  } else {
    add_tag(name, key, field_text(value));
  }
}

Record DhtmlxqGame::finish() {
  try {
    set_start();
  } catch (const RecordError& error) {
    draft_.fail(error.what(), error.fault);
  }
  play_branches();
  draft_.set_line(0);
  place_comments();
  return draft_.finish();
}

void DhtmlxqGame::add_branch(std::size_t number, const Branch& branch) {
  Branch& kept = branches_.try_emplace(number, branch).first->second;
  if (branch.digits.starts_with(kept.digits)) kept.digits = branch.digits;
  if (kept.parent != branch.parent || kept.ply != branch.ply || !kept.digits.starts_with(branch.digits)) {
    draft_.fail("branch " + std::to_string(number) + " is given twice, with different moves");
  }
}

void DhtmlxqGame::add_tag(std::string_view name, const std::string& key, const std::string& value) {
  static const std::set<std::string, std::less<>> kDisplayFields{"ver",      "init",   "pver",     "viewurl",
                                                                 "firstnum", "length", "generator"};
  static const std::map<std::string, std::string> kResultLetters{
      {"w", "1-0"}, {"l", "0-1"}, {"d", "1/2-1/2"}};
  const auto letter = key == "result" ? kResultLetters.find(text::lower_case(value)) : kResultLetters.end();
  if (letter != kResultLetters.end()) {
    draft_.set_tag("Result", letter->second);
  } else if (const TagNames* known = find_tag(&TagNames::dhtmlxq, key)) {
    draft_.set_tag(known->pgn, value);
  } else if (!kDisplayFields.contains(key)) {
    draft_.set_tag(key.starts_with("tag_") ? name.substr(4) : name, value);
  }
}

void DhtmlxqGame::set_start() {
  if (binit_.empty()) return draft_.set_start(fen_);
  PieceTable table;
  if (binit_.size() != 2 * table.size() || !std::ranges::all_of(binit_, text::is_digit)) {
    throw RecordError("binit is not 64 digits: " + excerpt(binit_), Fault::bad_position);
  }
  for (std::size_t index = 0; index < table.size(); ++index) {
    const TableSquare square = dhtmlxq_square(std::string_view(binit_).substr(2 * index));
    if (square.on_board()) table.at(index) = square;
  }
  draft_.set_start(board_of(table));
  if (fen_.find(" b") != std::string::npos) draft_.expect_black_first();
}

// Parents first, and otherwise by number.
void DhtmlxqGame::play_branches() {
  std::multimap<std::size_t, std::size_t> children;
  for (const auto& [number, branch] : branches_) {
    if (number != 0) children.emplace(branch.parent, number);
  }
  ends_[0] = has_moves() ? play_branch(kRoot, branches_[0]) : kRoot;
  draft_.end_main_line();
  std::vector<std::size_t> played{0};
  for (std::size_t index = 0; index < played.size(); ++index) {
    for (auto [child, end] = children.equal_range(played[index]); child != end; ++child) {
      const Branch& branch = branches_[child->second];
      const NodeId from = draft_.ancestor(ends_[branch.parent], branch.ply - 1);
      if (from == kNoNode) continue;
      ends_[child->second] = play_branch(from, branch);
      played.push_back(child->second);
    }
  }
  for (const auto& [number, branch] : branches_) {
    if (ends_.contains(number)) continue;
    draft_.set_line(branch.line);
    const std::string cause = "branch " + std::to_string(number) + " replaces ply " +
                              std::to_string(branch.ply) + " of branch " + std::to_string(branch.parent) +
                              ", which does not exist";
    if (!has_moves()) draft_.fail(cause);
    ends_[number] = draft_.refuse_variation(cause);
  }
}

NodeId DhtmlxqGame::play_branch(NodeId node, const Branch& branch) {
  draft_.set_line(branch.line);
  for (std::size_t at = 0; at < branch.digits.size() && !draft_.failed(); at += 4) {
    const std::string_view move = std::string_view(branch.digits).substr(at, 4);
    if (move.size() < 4 || !std::ranges::all_of(move, text::is_digit)) {
      node = draft_.refuse_move(node, move, "a move is four digits");
    } else if (move[0] == '9' || move[2] == '9') {
      node = draft_.refuse_move(node, move, "the move leaves the board");
    } else {
      node = draft_.play(node, dhtmlxq_square(move).name() + dhtmlxq_square(move.substr(2)).name());
    }
  }
  return node;
}

// A comment whose move is missing goes to the end of its line, so that it is not lost.
void DhtmlxqGame::place_comments() {
  for (const auto& [place, comment] : comments_) {
    const NodeId end = ends_[ends_.contains(place.first) ? place.first : 0];
    const NodeId node = draft_.ancestor(end, place.second);
    add_comment_with_drawings(draft_, node == kNoNode ? end : node, field_text(comment));
  }
}

}  // namespace qiguan::records
