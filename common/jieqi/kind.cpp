#include "common/jieqi/kind.hpp"

#include <memory>
#include <vector>

#include "common/jieqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/xiangqi_game.hpp"

namespace qiguan::jieqi {
namespace {

// What is legal, and how the game ends, follow from the board alone, so they can't give a secret away.
class JieqiGame final : public xiangqi::XiangqiGame {
 public:
  JieqiGame(xiangqi::Rule rule, const Position& start)
      : XiangqiGame(rule, start.board, kQuietPlyLimit), unseen_(start.unseen) {}

  std::unique_ptr<Game> clone() const override { return std::make_unique<JieqiGame>(*this); }

  std::string fen() const override { return to_fen(position(), unseen_); }

  game::MoveNames names(std::string_view text) const override {
    return XiangqiGame::names(without_letters(text));
  }

  void play(std::string_view text) override {
    uncovered_.push_back(uncovered_by(text));
    unseen_.remove(uncovered_.back());
    advance(move_in(text), revealed_kind(uncovered_.back()));
  }

  void take_back() override {
    XiangqiGame::take_back();
    unseen_.put_back(uncovered_.back());
    uncovered_.pop_back();
  }

  game::Uncovered uncover(std::string_view text, std::uint64_t chance) const override {
    return jieqi::uncover(position(), unseen_, move_in(text), chance);
  }

  std::optional<game::Objection> objection_to_recorded(std::string_view text) const override {
    if (!is_recorded_move(text)) return malformed_move();
    if (auto refused = objection(without_letters(text))) return refused;
    return objection_to_letters(position(), unseen_, text);
  }

  game::Uncovered uncovered_by(std::string_view text) const override {
    return jieqi::uncovered_by(position(), text);
  }

 private:
  Unseen unseen_;
  std::vector<game::Uncovered> uncovered_;  // by each move that stands
};

}  // namespace

game::Kind game_kind() {
  return {.name = "jieqi",
          .rules = {"wxf-refuse", "wxf"},
          .standard_fen = kStandardFen,
          .is_move = [](std::string_view text) { return xiangqi::parse_iccs(text).has_value(); },
          .start = [](std::string_view rule, std::string_view fen) -> std::unique_ptr<game::Game> {
            return std::make_unique<JieqiGame>(xiangqi::rule_named(rule), parse_fen(fen));
          },
          .is_recorded_move = is_recorded_move};
}

}  // namespace qiguan::jieqi
