#include "server/features/computer/subject.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/catalog.hpp"
#include "common/records/board.hpp"
#include "common/text/strings.hpp"

namespace qiguan::computer {
namespace {

Subject checked_subject(std::string key, library::GameId record_id, bots::Situation game) {
  // Its grades would blame the players for their luck.
  if (game::kind_named(game.game)->has_chance())
    throw Refusal(Code::bad_request, "A game of chance has no review.", "no_review");
  if (game.moves.size() > kMaxReviewPlies)
    throw Refusal(Code::bad_request, fmt::format("A review covers {} plies at most.", kMaxReviewPlies),
                  "too_long");
  const int first_side = records::Board(game.game, game.start).turn();
  return {std::move(key), record_id, std::move(game), first_side};
}

std::size_t plies_within_rule(const bots::Situation& situation, std::string_view rule) {
  const auto game = game::kind_named(situation.game)->start(rule, situation.start);
  std::size_t plies = 0;
  while (plies < situation.moves.size() && !game->objection(situation.moves[plies]))
    game->play(situation.moves[plies++]);
  return plies;
}

void fit_gomoku_rule(bots::Situation& situation, std::string_view named_rule) {
  std::vector<std::string_view> rules = game::kind_named(situation.game)->rules;
  std::ranges::stable_partition(
      rules, [&](std::string_view rule) { return text::equal_ignoring_case(rule, named_rule); });
  situation.rule =
      std::ranges::max(rules, {}, [&](std::string_view rule) { return plies_within_rule(situation, rule); });
  situation.moves.resize(plies_within_rule(situation, situation.rule));
}

void follow_opening(Subject& subject) {
  const auto game = game::kind_named(subject.game.game)->opening_named(subject.game.opening)->start();
  for (const std::string& move : subject.game.moves) {
    if (!game->prompt()) break;
    subject.opening_seats.push_back(game->turn());
    game->play(move);
  }
  subject.sides_swapped = game->sides_swapped();
  subject.first_side = records::Board(subject.game.game, game->fen()).turn();
}

}  // namespace

Subject subject_of(const archive::BattleRecord& battle) {
  const Terms& terms = battle.head.terms;
  bots::Situation game{terms.game, terms.rule, terms.start_fen};
  for (const archive::Snapshot& snapshot : battle.snapshots) game.moves.push_back(snapshot.move);
  game.opening = terms.opening;
  Subject subject = checked_subject("battle:" + battle.head.id, 0, std::move(game));
  if (!terms.opening.empty()) follow_opening(subject);
  return subject;
}

Subject subject_of(const library::StoredGame& stored) {
  const records::Record record = library::record_in(stored.text);
  bots::Situation game{.game = record.game, .start = record.start, .moves = record.main_line()};
  if (game.start.empty()) game.start = game::kind_named(game.game)->standard_fen;
  if (game.game == records::kGomoku) {
    fit_gomoku_rule(game, record.tag("Rule"));
  } else {
    game.rule = "wxf";
    game.play_on = true;
  }
  return checked_subject(fmt::format("record:{}", stored.summary.id), stored.summary.id, std::move(game));
}

}  // namespace qiguan::computer
