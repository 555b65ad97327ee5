#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "common/gomoku/board.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::records {

// A position of either game, as records see it. Unlike game::Game it judges no repetition, foul or ending,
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

  // Takes any text.
  bool allows(std::string_view move) const;
  // These need a move that is allowed.
  std::string notation(std::string_view move) const;
  std::string wxf(std::string_view move) const;
  void play(std::string_view move);

 private:
  struct Stones {
    gomoku::Position position;
    std::uint64_t key;  // without the turn
  };

  std::variant<Stones, xiangqi::Position> position_;
};

}  // namespace qiguan::records
