#include "server/features/library/pages.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "server/base/refusal.hpp"
#include "server/features/library/entry.hpp"

namespace qiguan::library {
namespace {

Node node_of(const records::Record& record, records::NodeId id, records::Board board) {
  Node node = id == records::kRoot ? node_at(board) : node_after(board, record.move(id));
  node.id = id;
  if (id != records::kRoot) node.parent = record.parent(id);
  node.comment = record.comment(id);
  node.marks = record.marks(id);
  return node;
}

bool begins_character(const std::string& text, std::size_t at) {
  return at == text.size() || (text[at] & 0xC0) != 0x80;
}

}  // namespace

Node node_at(const records::Board& board) {
  return {.fen = board.fen(), .check = board.in_check()};
}

Node node_after(records::Board& board, const std::string& move) {
  Node node{.move = move, .notation = board.notation(move), .wxf = board.wxf(move)};
  board.play(move);
  node.fen = board.fen();
  node.check = board.in_check();
  return node;
}

TreePage tree_page(const ParsedGame& game, std::size_t first_node) {
  const records::Record& record = game.record;
  TreePage page{game.summary, record.tags};
  std::size_t bytes = 0;
  // Nodes to come, each with the position before its move.
  std::vector<std::pair<records::NodeId, records::Board>> pending{
      {records::kRoot, records::Board(record.game, record.start)}};
  for (std::size_t place = 0; !pending.empty(); ++place) {
    auto [id, board] = pending.back();
    pending.pop_back();
    if (place >= first_node) {
      bytes += note_bytes(record.comment(id), record.marks(id));
      if (page.nodes.size() == kMaxPageNodes || (bytes > kMaxPageBytes && !page.nodes.empty())) {
        page.next = place;
        break;
      }
      page.nodes.push_back(node_of(record, id, board));
    }
    if (record.next_sibling(id) != records::kNoNode) pending.emplace_back(record.next_sibling(id), board);
    if (id != records::kRoot) board.play(record.move(id));
    if (record.first_child(id) != records::kNoNode) pending.emplace_back(record.first_child(id), board);
  }
  return page;
}

FilePage file_page(ParsedGame& game, std::optional<records::Format> format, std::size_t first_byte) {
  const std::string& kind = game.summary.game;
  const records::Format chosen = format.value_or(records::default_format(kind));
  if (!records::fits(chosen, kind))
    throw Refusal(Code::bad_request, fmt::format("A {} game can't be written as {}.", kind, name_of(chosen)));

  if (game.file_format != chosen) {
    game.file = records::write(game.record, chosen);
    game.file_format = chosen;
  }
  const std::string& text = game.file;
  if (first_byte > text.size() || !begins_character(text, first_byte))
    throw Refusal(Code::bad_request, "cursor must come from an earlier page of this file.");
  std::size_t end = std::min(text.size(), first_byte + kMaxPageBytes);
  while (!begins_character(text, end)) --end;
  return {fmt::format("{}-{}.{}", kind, game.summary.id, records::file_extension(chosen)),
          std::string(records::media_type(chosen)), text.substr(first_byte, end - first_byte),
          end < text.size() ? std::optional(end) : std::nullopt};
}

}  // namespace qiguan::library
