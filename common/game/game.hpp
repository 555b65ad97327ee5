#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/game/outcome.hpp"

namespace qiguan::game {

// Why a move may not be played: a stable word for clients to translate, and an English sentence.
struct Objection {
  std::string detail;
  std::string message;
  std::vector<std::string> points;  // what it is about, such as the piece that is chased
};

// A legal move that the repetition rule will refuse or punish the next time round.
struct Warning {
  std::string move;
  Reason reason = Reason::none;     // perpetual_check or perpetual_chase
  std::vector<std::string> points;  // the pieces checked or chased
};

struct MoveNames {
  std::string notation;  // 炮二平五; a gomoku move is its point
  std::string wxf;       // C2.5; likewise
};

// The covered pieces that a move turns over, as FEN letters; 0 for none.
struct Uncovered {
  char revealed = 0;  // the piece that moved, which everyone sees
  char captured = 0;  // the piece that it took, which only the mover sees until the battle ends

  // What follows the move in a record.
  std::string letters() const {
    return std::string(revealed ? 1 : 0, revealed) + std::string(captured ? 1 : 0, captured);
  }
  bool operator==(const Uncovered&) const = default;
};

// What an opening rule asks of the seat in turn. Its answers are among the legal moves.
struct Prompt {
  std::string task;                  // a stable word for clients to translate
  int stone = 0;                     // the number of the stone that it is about, from 1
  int count = 0;                     // how many are to be offered
  std::vector<std::string> offered;  // the points offered so far

  bool operator==(const Prompt&) const = default;
};

// One line of play under one rule: all that a room needs from any game. Moves are text, as in messages.
class Game {
 public:
  virtual ~Game() = default;
  virtual std::unique_ptr<Game> clone() const = 0;

  virtual std::string fen() const = 0;
  virtual int turn() const = 0;  // the seat to move
  virtual bool in_check() const = 0;
  virtual Outcome outcome() const = 0;

  // Empty once the game is over.
  virtual std::vector<std::string> legal() const = 0;
  // Points that a foul rule closes to the seat in turn.
  virtual std::vector<std::string> forbidden() const = 0;
  virtual std::vector<Warning> warnings() const = 0;
  // The points of the line that won, in games that are won by one.
  virtual std::vector<std::string> winning_line() const = 0;

  // Nothing exactly when `move` is in legal(). Takes any text.
  virtual std::optional<Objection> objection(std::string_view move) const = 0;

  // These two need a move that has no objection.
  virtual MoveNames names(std::string_view move) const = 0;
  virtual void play(std::string_view move) = 0;
  // Needs a move that stands.
  virtual void take_back() = 0;

  // In a game of chance, a recorded move is a move followed by the letters of what it uncovered, and play()
  // needs that form. In any other game the two forms are the same.

  // Draws what a move without objection uncovers. `chance` is a uniform random number.
  virtual Uncovered uncover(std::string_view /*move*/, std::uint64_t /*chance*/) const { return {}; }
  // As objection(), but the letters must be possible too.
  virtual std::optional<Objection> objection_to_recorded(std::string_view move) const {
    return objection(move);
  }
  // Reads the letters of a recorded move that has no objection.
  virtual Uncovered uncovered_by(std::string_view /*move*/) const { return {}; }

  // Under an opening rule, a move may be a decision that leaves the board as it is, a seat may move several
  // times running, and the players may exchange sides. They keep their seats: turn() and outcome() are always
  // by seat, and only fen() speaks of sides.

  // Whether seat 0 now has the second side.
  virtual bool sides_swapped() const { return false; }
  // Whether the seat that makes this legal move also makes the next.
  virtual bool keeps_turn(std::string_view /*move*/) const { return false; }
  // Nothing once the opening is over.
  virtual std::optional<Prompt> prompt() const { return std::nullopt; }
};

// A position that is malformed or cannot arise; what() is an English sentence that names the cause.
class BadPosition : public std::invalid_argument {
 public:
  BadPosition(std::string detail, const std::string& message)
      : std::invalid_argument(message), detail_(std::move(detail)) {}
  const std::string& detail() const { return detail_; }

 private:
  std::string detail_;
};

// A rule for the first moves from the standard start, which evens out the first side's advantage.
struct Opening {
  std::string_view name;
  std::string_view rule;                   // the one that it goes with
  bool (*is_move)(std::string_view text);  // as the kind's, with the decisions
  std::unique_ptr<Game> (*start)();
};

// A kind of game, such as xiangqi.
struct Kind {
  std::string_view name;
  std::vector<std::string_view> rules;  // the first is the default
  std::string_view standard_fen;
  // Whether the text has the form of a move, legal or not.
  bool (*is_move)(std::string_view text);
  // `rule` is one of `rules`. Throws BadPosition.
  std::unique_ptr<Game> (*start)(std::string_view rule, std::string_view fen);
  // Only a game of chance has this: whether the text has the form of a recorded move.
  bool (*is_recorded_move)(std::string_view text) = nullptr;
  std::vector<Opening> openings = {};

  bool has_chance() const { return is_recorded_move != nullptr; }
  // Null for an unknown name.
  const Opening* opening_named(std::string_view wanted) const {
    for (const Opening& opening : openings) {
      if (opening.name == wanted) return &opening;
    }
    return nullptr;
  }
  // An empty name is that of no opening.
  bool is_move_under(std::string_view opening_name, std::string_view text) const {
    const Opening* opening = opening_named(opening_name);
    return opening ? opening->is_move(text) : is_move(text);
  }
};

}  // namespace qiguan::game
