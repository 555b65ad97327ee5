#include "common/gomoku/opening_game.hpp"

#include <cassert>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/gomoku/opening_state.hpp"
#include "common/gomoku/plain_game.hpp"

namespace qiguan::gomoku {
namespace {

const std::vector<std::string>& every_move() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const Move::Verb verb : {Move::Verb::stone, Move::Verb::offer}) {
      for (int index = 0; index < kPointCount; ++index) all.push_back(move_name({verb, nth_point(index)}));
    }
    for (const Move::Verb verb : {Move::Verb::pass, Move::Verb::swap, Move::Verb::stay, Move::Verb::extend})
      all.push_back(move_name({verb}));
    for (int count = 1; count <= kMostOffers; ++count)
      all.push_back(move_name({.verb = Move::Verb::declare, .count = count}));
    return all;
  }();
  return names;
}

// The plain game knows colours, and this one which seat holds them.
class OpeningGame final : public game::Game {
 public:
  explicit OpeningGame(const OpeningRule& opening)
      : plain_(rule_named(opening.rule), Position{}, rule_named(opening.rule) == Rule::renju),
        states_(1, OpeningState(opening)) {}

  std::unique_ptr<Game> clone() const override { return std::make_unique<OpeningGame>(*this); }

  std::string fen() const override { return plain_.fen(); }
  int turn() const override { return seat_to_act(state(), plain_.position().turn); }
  bool in_check() const override { return false; }

  game::Outcome outcome() const override {
    const game::Outcome by_colour = plain_.outcome();
    return {sides_swapped() ? game::reversed(by_colour.result) : by_colour.result, by_colour.reason};
  }

  std::vector<std::string> legal() const override {
    if (state().is_over()) return plain_.legal();
    std::vector<std::string> moves = every_move();
    std::erase_if(moves, [this](const std::string& move) { return objection(move).has_value(); });
    return moves;
  }

  std::vector<std::string> forbidden() const override { return plain_.forbidden(); }
  std::vector<game::Warning> warnings() const override { return {}; }
  std::vector<std::string> winning_line() const override { return plain_.winning_line(); }

  std::optional<game::Objection> objection(std::string_view text) const override {
    const std::optional<Move> move = parse_move(text);
    if (!move || outcome().over()) return plain_.objection(text);
    if (!state().is_over()) {
      if (auto found = state().objection(*move, plain_.position().board)) return found;
    } else if (!move->is_on_board()) {
      return game::Objection{"not_asked", "The opening is over."};
    }
    if (move->verb == Move::Verb::pass && plain_.objection(text))
      return game::Objection{"not_asked", "Only in renju may a player pass."};
    if (move->verb == Move::Verb::offer) return plain_.objection(point_name(move->point));
    return move->is_on_board() ? plain_.objection(text) : std::nullopt;
  }

  game::MoveNames names(std::string_view text) const override { return plain_.names(text); }

  void play(std::string_view text) override {
    const Move move = parse_move(text).value();
    if (!state().is_over()) states_.push_back(state().after(move));
    if (move.is_on_board()) plain_.play(text);
    moves_.push_back(move);
  }

  void take_back() override {
    assert(!moves_.empty());
    if (moves_.back().is_on_board()) plain_.take_back();
    if (moves_.size() < states_.size()) states_.pop_back();
    moves_.pop_back();
  }

  bool sides_swapped() const override { return state().swapped(); }

  bool keeps_turn(std::string_view text) const override {
    if (state().is_over()) return false;
    const Move move = parse_move(text).value();
    const Colour colour = plain_.position().turn;
    return seat_to_act(state().after(move), move.is_on_board() ? opponent(colour) : colour) == turn();
  }

  std::optional<game::Prompt> prompt() const override {
    if (state().is_over()) return std::nullopt;
    return state().prompt(plain_.position().board);
  }

 private:
  static int seat_to_act(const OpeningState& opening, Colour next_stone) {
    const Colour colour = opening.is_over() ? next_stone : opening.actor();
    return opening.swapped() ? opponent(colour) : colour;
  }

  const OpeningState& state() const { return states_.back(); }

  PlainGame plain_;
  std::vector<OpeningState> states_;  // at the start, and after each move of the opening
  std::vector<Move> moves_;
};

template <const OpeningRule& Chosen>
game::Opening opening_under() {
  return {.name = Chosen.name,
          .rule = Chosen.rule,
          .is_move = [](std::string_view text) { return parse_move(text).has_value(); },
          .start = []() -> std::unique_ptr<game::Game> { return std::make_unique<OpeningGame>(Chosen); }};
}

}  // namespace

std::vector<game::Opening> openings() {
  return {opening_under<kSwap2>(), opening_under<kSoosyrv8>(), opening_under<kTaraguchi10>()};
}

}  // namespace qiguan::gomoku
