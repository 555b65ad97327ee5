#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/records/board.hpp"
#include "common/records/write.hpp"
#include "server/features/library/summary.hpp"

// A game for the client, in pages that each fit in a connection's outgoing queue.

namespace qiguan::library {

struct ParsedGame {
  Summary summary;
  records::Record record;
  // As it was last exported, for the further pages of that file.
  std::optional<records::Format> file_format;
  std::string file;
};

struct Node {
  records::NodeId id = records::kRoot;
  std::optional<records::NodeId> parent;
  std::string move;  // these three are empty at the root
  std::string notation;
  std::string wxf;
  std::string fen;  // after the move
  std::string comment;
  std::vector<records::Tag> marks;
  bool check = false;
};

// With no comment or marks. `board` stands before the move, which it allows, and is left after it.
Node node_after(records::Board& board, const std::string& move);
// With no move.
Node node_at(const records::Board& board);

struct TreePage {
  Summary summary;
  std::vector<records::Tag> tags;
  std::vector<Node> nodes;          // depth first, so the main line comes before any variation
  std::optional<std::size_t> next;  // where the next page begins
};

TreePage tree_page(const ParsedGame& game, std::size_t first_node);

struct FilePage {
  std::string filename;
  std::string media_type;
  std::string text;
  std::optional<std::size_t> next;
};

// By default in the usual format of the game. Throws Refusal.
FilePage file_page(ParsedGame& game, std::optional<records::Format> format, std::size_t first_byte);

}  // namespace qiguan::library
