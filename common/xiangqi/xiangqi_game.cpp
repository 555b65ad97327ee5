#include "common/xiangqi/xiangqi_game.hpp"

#include <algorithm>
#include <utility>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/notation.hpp"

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

}  // namespace

XiangqiGame::XiangqiGame(Rule rule, const Position& start, int quiet_ply_limit)
    : rule_(rule),
      quiet_ply_limit_(quiet_ply_limit),
      history_(start),
      ruling_(rule_on(history_, rule_, quiet_ply_limit_)) {}

std::string XiangqiGame::fen() const {
  return to_fen(position());
}

bool XiangqiGame::in_check() const {
  return xiangqi::in_check(position());
}

std::vector<std::string> XiangqiGame::legal() const {
  std::vector<std::string> moves;
  moves.reserve(ruling_.playable.size());
  for (const Move move : ruling_.playable) moves.push_back(to_iccs(move));
  return moves;
}

std::vector<game::Warning> XiangqiGame::warnings() const {
  std::vector<game::Warning> warnings;
  warnings.reserve(ruling_.warned.size());
  for (const auto& [move, offence] : ruling_.warned) {
    warnings.push_back({to_iccs(move), offence.reason, victim_points(offence)});
  }
  return warnings;
}

std::optional<game::Objection> XiangqiGame::objection(std::string_view text) const {
  if (ruling_.outcome.over()) return game::Objection{"game_over", "The game is over."};
  const std::optional<Move> move = parse_iccs(text);
  if (!move) return game::Objection{"malformed", "A move is two points in lower case, such as h2e2."};
  const auto refused = std::ranges::find(ruling_.refused, *move, &OffendingMove::move);
  if (refused != ruling_.refused.end()) return repetition_objection(position(), refused->offence);
  return objection_to(position(), *move);
}

game::MoveNames XiangqiGame::names(std::string_view text) const {
  const Move move = parse_iccs(text).value();
  return {to_chinese(position(), move), to_wxf(position(), move)};
}

void XiangqiGame::play(std::string_view text) {
  advance(parse_iccs(text).value(), std::nullopt);
}

void XiangqiGame::advance(Move move, std::optional<PieceKind> becomes) {
  history_.play(move, becomes);
  std::swap(ruling_, last_ruling_);
  if (std::exchange(last_step_, {move, becomes, true}) != Step{move, becomes, false})
    ruling_ = rule_on(history_, rule_, quiet_ply_limit_);
}

void XiangqiGame::take_back() {
  history_.take_back();
  std::swap(ruling_, last_ruling_);
  if (last_step_.forward) {
    last_step_.forward = false;
  } else {
    last_step_ = {};
    ruling_ = rule_on(history_, rule_, quiet_ply_limit_);
  }
}

}  // namespace qiguan::xiangqi
