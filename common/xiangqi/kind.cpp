#include "common/xiangqi/kind.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/fen_spelling.hpp"
#include "common/xiangqi/history.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/notation.hpp"
#include "common/xiangqi/ruling.hpp"

namespace qiguan::xiangqi {
namespace {

std::vector<std::string> victim_points(const Offence& offence) {
  std::vector<std::string> points(offence.victims.size());
  std::ranges::transform(offence.victims, points.begin(), square_name);
  return points;
}

game::Objection repetition_objection(const Position& position, const Offence& offence) {
  std::string victims;
  for (const Square square : offence.victims) {
    victims += victims.empty() ? "the " : " and the ";
    victims += std::string(name_of(position.at(square).kind())) + " on " + square_name(square);
  }
  const std::string verb = offence.reason == game::Reason::perpetual_check ? "checking " : "chasing ";
  return {std::string(game::name_of(offence.reason)),
          std::string(name_of(offence.offender)) + " may not go on " + verb + victims +
              ", and must play another move.",
          victim_points(offence)};
}

class XiangqiGame final : public game::Game {
 public:
  XiangqiGame(Rule rule, const Position& start)
      : rule_(rule), history_(start), ruling_(rule_on(history_, rule_)) {}

  std::unique_ptr<Game> clone() const override { return std::make_unique<XiangqiGame>(*this); }

  std::string fen() const override { return to_fen(position()); }
  int turn() const override { return position().turn(); }
  bool in_check() const override { return xiangqi::in_check(position()); }
  game::Outcome outcome() const override { return ruling_.outcome; }

  std::vector<std::string> legal() const override {
    std::vector<std::string> moves;
    moves.reserve(ruling_.playable.size());
    for (const Move move : ruling_.playable) moves.push_back(to_iccs(move));
    return moves;
  }

  std::vector<std::string> forbidden() const override { return {}; }
  std::vector<std::string> winning_line() const override { return {}; }

  std::vector<game::Warning> warnings() const override {
    std::vector<game::Warning> warnings;
    warnings.reserve(ruling_.warned.size());
    for (const auto& [move, offence] : ruling_.warned) {
      warnings.push_back({to_iccs(move), offence.reason, victim_points(offence)});
    }
    return warnings;
  }

  std::optional<game::Objection> objection(std::string_view text) const override {
    if (ruling_.outcome.over()) return game::Objection{"game_over", "The game is over."};
    const std::optional<Move> move = parse_iccs(text);
    if (!move) return game::Objection{"malformed", "A move is two points in lower case, such as h2e2."};
    const auto refused = std::ranges::find(ruling_.refused, *move, &OffendingMove::move);
    if (refused != ruling_.refused.end()) return repetition_objection(position(), refused->offence);
    return objection_to(position(), *move);
  }

  game::MoveNames names(std::string_view text) const override {
    const Move move = parse_iccs(text).value();
    return {to_chinese(position(), move), to_wxf(position(), move)};
  }

  void play(std::string_view text) override {
    const Move move = parse_iccs(text).value();
    history_.play(move);
    std::swap(ruling_, last_ruling_);
    if (std::exchange(last_step_, {move, true}) != Step{move, false}) ruling_ = rule_on(history_, rule_);
  }

  void take_back() override {
    history_.take_back();
    std::swap(ruling_, last_ruling_);
    if (last_step_.forward) {
      last_step_.forward = false;
    } else {
      last_step_ = {};
      ruling_ = rule_on(history_, rule_);
    }
  }

 private:
  struct Step {
    std::optional<Move> move;
    bool forward = false;

    bool operator==(const Step&) const = default;
  };

  const Position& position() const { return history_.position(); }

  Rule rule_;
  History history_;
  Ruling ruling_;
  // A room tries a move, takes it back and plays it once it is stored, so the ruling one step away is kept.
  Step last_step_;
  Ruling last_ruling_;
};

}  // namespace

game::Kind game_kind() {
  return {.name = "xiangqi",
          .rules = {"wxf-refuse", "wxf"},
          .standard_fen = kStandardFen,
          .is_move = [](std::string_view text) { return parse_iccs(text).has_value(); },
          .start = [](std::string_view rule, std::string_view fen) -> std::unique_ptr<game::Game> {
            return std::make_unique<XiangqiGame>(rule_named(rule), parse_fen(plain_fen(fen)));
          }};
}

}  // namespace qiguan::xiangqi
