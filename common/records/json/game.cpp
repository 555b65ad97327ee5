#include "common/records/json/game.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "common/records/gomoku_draft.hpp"
#include "common/records/jieqi_draft.hpp"
#include "common/records/pgn/jieqi_text.hpp"
#include "common/records/tags.hpp"
#include "common/records/xiangqi_draft.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

using Json = nlohmann::json;

// Null, which is empty, for a field that is absent.
const Json& json_field(const Json& object, const char* name, Json::value_t type) {
  static const Json absent;
  const auto found = object.find(name);
  if (found == object.end() || found->is_null()) return absent;
  if (found->type() != type) throw RecordError(std::string("\"") + name + "\" has the wrong type");
  return *found;
}

std::string_view json_text(const Json& value, const char* field) {
  if (!value.is_string()) throw RecordError(std::string("\"") + field + "\" holds something other than text");
  return value.get_ref<const std::string&>();
}

NodeId json_node(const Draft& draft, NodeId line_end, const std::string& ply) {
  const std::optional<std::size_t> number = text::whole_number(ply);
  const NodeId node = number ? draft.ancestor(line_end, *number) : kNoNode;
  if (node == kNoNode)
    throw RecordError("a comment or mark is for ply " + excerpt(ply) + ", which its line lacks");
  return node;
}

// Returns the line's last node.
NodeId read_json_line(const Json& line, NodeId node, Draft& draft) {
  const Json& moves = json_field(line, "moves", Json::value_t::array);
  if (moves.is_null()) throw RecordError("\"moves\" is missing");
  for (const Json& move : moves) node = draft.play(node, json_text(move, "moves"));
  for (const auto& comment : json_field(line, "comments", Json::value_t::object).items()) {
    draft.add_comment(json_node(draft, node, comment.key()), json_text(comment.value(), "comments"));
  }
  for (const auto& marks : json_field(line, "marks", Json::value_t::object).items()) {
    for (const Json& mark : marks.value()) {
      if (!mark.is_array() || mark.size() != 2 || !is_mark_name(json_text(mark[0], "marks"))) {
        throw RecordError("a mark is not an SGF property's name and value");
      }
      draft.add_mark(json_node(draft, node, marks.key()),
                     {mark[0], std::string(json_text(mark[1], "marks"))});
    }
  }
  return node;
}

void read_json_tree(const Json& game, Draft& draft) {
  for (const auto& tag : json_field(game, "tags", Json::value_t::object).items()) {
    draft.set_tag(tag.key(), json_text(tag.value(), "tags"));
  }
  if (const Json& fen = json_field(game, "fen", Json::value_t::string); !fen.is_null())
    draft.set_start(json_text(fen, "fen"));

  std::vector<NodeId> line_ends{read_json_line(game, kRoot, draft)};
  draft.end_main_line();
  for (const Json& variation : json_field(game, "variations", Json::value_t::array)) {
    const Json& parent = json_field(variation, "parent", Json::value_t::number_unsigned);
    const Json& ply = json_field(variation, "ply", Json::value_t::number_unsigned);
    const bool known = !ply.is_null() && !parent.is_null() && parent.get<std::size_t>() < line_ends.size();
    const NodeId from =
        known ? draft.ancestor(line_ends[parent.get<std::size_t>()], ply.get<std::size_t>()) : kNoNode;
    if (from == kNoNode)
      throw RecordError("variation " + std::to_string(line_ends.size()) +
                        " has a \"parent\" or \"ply\" that does not exist");
    line_ends.push_back(read_json_line(variation, from, draft));
  }
}

// Tools that reorder keys can put "game" after "games".
bool looks_like_gomoku(const Json& game) {
  const auto fen = game.find("fen");
  if (fen != game.end()) {
    return !fen->is_string() ||
           std::ranges::count(fen->get_ref<const std::string&>(), '/') == gomoku::kSize - 1;
  }
  const auto moves = game.find("moves");
  return moves != game.end() && moves->is_array() && !moves->empty() && moves->front().is_string() &&
         gomoku::parse_point(moves->front().get_ref<const std::string&>());
}

bool looks_like_jieqi(const Json& game) {
  const auto fen = game.find("fen");
  return fen != game.end() && fen->is_string() && has_covered_position(fen->get_ref<const std::string&>());
}

Record read_json_into(const Json& game, Draft&& draft) {
  try {
    if (!game.is_object()) throw RecordError("the game is not a well-formed JSON object");
    read_json_tree(game, draft);
  } catch (const RecordError& error) {
    draft.fail(error.what(), error.fault);
  }
  return draft.finish();
}

}  // namespace

Record read_json_game(std::string_view element, std::string_view game, const TextStream& stream) {
  const Json parsed = Json::parse(element, nullptr, false);
  if (game.empty() ? looks_like_gomoku(parsed) : game == kGomoku)
    return read_json_into(parsed, GomokuDraft(&stream));
  if (game.empty() ? looks_like_jieqi(parsed) : game == kJieqi)
    return read_json_into(parsed, JieqiDraft(&stream));
  return read_json_into(parsed, XiangqiDraft(&stream));
}

}  // namespace qiguan::records
