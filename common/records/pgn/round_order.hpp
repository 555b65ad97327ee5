#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/pgn/movetext_tree.hpp"

namespace qiguan::records {

// Passes a game's text on to its tree in the order of the round numbers. Those are unreliable, so they count
// only once they skip a round. From there the text is held: if the skipped rounds turn up, as in a score
// sheet of two columns, it is sorted, and otherwise it is played as written, with a warning.
class RoundOrder {
 public:
  enum class Step : std::uint8_t { move, word, skip_red_move, comment, open, close, marker };

  RoundOrder(MovetextTree& tree, Draft& draft) : tree_(tree), draft_(draft) {}

  // It counts if a move follows.
  void number(std::size_t round);
  void add(Step step, std::string_view text = {});
  // At the end of the main line or of a variation below it.
  void flush();

  bool within_parentheses() const { return depth_ > 0; }

 private:
  struct Held {
    Step step;
    std::string text;
    std::size_t line;
  };
  struct Round {
    std::size_t number;
    std::size_t line;
    std::vector<Held> steps;
  };

  void begin_round(std::size_t round);
  void pass_on(Step step, std::string_view text);
  bool sort_held();
  void warn_of_gap();

  MovetextTree& tree_;
  Draft& draft_;
  std::size_t depth_ = 0;
  std::size_t pending_ = 0;  // a number that no move has followed yet
  std::size_t last_ = 0;     // the round last passed on
  std::size_t plies_ = 0;    // since its number
  std::vector<Round> held_;
  std::size_t held_steps_ = 0;
};

}  // namespace qiguan::records
