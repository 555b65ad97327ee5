#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qiguan::records {

inline constexpr std::string_view kXiangqi = "xiangqi";
inline constexpr std::string_view kGomoku = "gomoku";
inline constexpr std::string_view kJieqi = "jieqi";

struct Tag {
  std::string name;
  std::string value;

  bool operator==(const Tag&) const = default;
};

// Something in a file that the record read from it lacks.
struct Warning {
  enum class Kind : std::uint8_t {
    cut_variation,    // a variation ends before a move that cannot be played
    unused_position,  // text looks like a position, and is not the start
    unused_moves,     // text looks like moves, and is in no line
    round_order,      // the round numbers skip or repeat
    guess,            // the text can be read in two ways, and the likelier was taken
  };

  Kind kind = Kind::cut_variation;
  std::string message;   // for the user: the line, the move or text, and the cause
  std::string text;      // the move or text that is meant, shortened
  std::size_t line = 0;  // this and the next count from 1, and are 0 where unknown
  std::size_t ply = 0;
};

using NodeId = std::uint32_t;
inline constexpr NodeId kRoot = 0;
inline constexpr NodeId kNoNode = UINT32_MAX;

// One game with its variations. Nodes lie in one array and refer to each other by index, so copying,
// comparing or destroying a deep tree never recurses.
class Record {
 public:
  std::string game;       // kXiangqi, kGomoku or kJieqi
  std::string start;      // the start position as the game writes it; empty for the standard start
  std::vector<Tag> tags;  // under their PGN names (Event, Date, Result ...), each name once
  // Of reading it, at most kMaxWarnings. They are neither written nor compared.
  std::vector<Warning> warnings;

  // Empty when there is no such tag.
  std::string_view tag(std::string_view name) const;
  // Replaces any earlier value. An empty value removes the tag.
  void set_tag(std::string_view name, std::string_view value);
  // Sets the tag that names the player in a seat: Red and Black in xiangqi, Black and White in gomoku.
  void set_player(int seat, std::string_view name);

  // Adds a move (`h2e2`, `h8`, `a3a4R`) after `parent`. The first one continues the line; later ones are
  // variations.
  NodeId add_move(NodeId parent, std::string move);
  void set_move(NodeId node, std::string move) { nodes_[node].move = std::move(move); }
  // Adds text to a node's comment, on a new line if it has one. The root's comment opens the game.
  void add_comment(NodeId node, std::string_view text);
  // Adds something drawn on the board, as an SGF property: {"LB", "ih:A"}.
  void add_mark(NodeId node, Tag mark);

  const std::string& move(NodeId node) const { return nodes_[node].move; }
  const std::string& comment(NodeId node) const { return nodes_[node].comment; }
  const std::vector<Tag>& marks(NodeId node) const { return nodes_[node].marks; }
  NodeId parent(NodeId node) const { return nodes_[node].parent; }
  NodeId first_child(NodeId node) const { return nodes_[node].first_child; }
  NodeId next_sibling(NodeId node) const { return nodes_[node].next_sibling; }
  // How many moves lead to the node, its own included.
  std::size_t ply(NodeId node) const { return nodes_[node].ply; }
  // The moves of all lines. Their ids are 1 to move_count(), a parent's below its children's.
  std::size_t move_count() const { return nodes_.size() - 1; }
  std::vector<std::string> main_line() const;

  // The same game, whatever the order in which its tags and lines were added.
  bool operator==(const Record& other) const;

 private:
  struct Node {
    std::string move;
    std::string comment;
    std::vector<Tag> marks;
    NodeId parent = kNoNode;
    NodeId first_child = kNoNode;
    NodeId last_child = kNoNode;
    NodeId next_sibling = kNoNode;
    std::uint32_t ply = 0;
  };

  std::vector<Node> nodes_ = std::vector<Node>(1);
};

}  // namespace qiguan::records
