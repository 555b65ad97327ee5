#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "common/gomoku/board.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::jieqi {
struct Position;
}

namespace qiguan::records {

// A position of any game, as records see it. Unlike game::Game it judges no repetition, foul or ending,
// since a recorded game may have gone on under other rules.
class Board {
 public:
  // An empty `fen` is the standard start. Throws game::BadPosition.
  Board(std::string_view game, std::string_view fen);

  // A hash of the pieces and the turn.
  std::uint64_t key() const;
  std::string fen() const;
  int turn() const;
  bool in_check() const;

  // Takes any text. A move of jieqi needs the letter of the piece that it reveals.
  bool allows(std::string_view move) const;
  // Whether it is a legal move of jieqi but for that letter. It can be named, though not played.
  bool awaits_letter(std::string_view move) const;
  // These need a move that is allowed.
  std::string notation(std::string_view move) const;
  std::string wxf(std::string_view move) const;
  void play(std::string_view move);

 private:
  struct Stones {
    gomoku::Position position;
    std::uint64_t key;  // without the turn
  };

  // Behind a pointer, as its header is not installed.
  using Jieqi = std::shared_ptr<const jieqi::Position>;

  // Null in gomoku.
  const xiangqi::Position* xiangqi_board() const;

  std::variant<Stones, xiangqi::Position, Jieqi> position_;
};

}  // namespace qiguan::records
