// Plays two engines against each other, each opening once with either colour. docs/developers/engine.md
// explains the options.

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <utility>

#include "common/catalog.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/contestant.hpp"
#include "tests/bench/engine/match_openings.hpp"
#include "tests/bench/engine/pair_tally.hpp"
#include "tests/bench/engine/tally.hpp"

namespace qiguan::bench {
namespace {

// A contestant, and what it has spent.
class Entrant {
 public:
  Entrant(const std::string& game, const std::string& command, const std::string& limit)
      : engine_(start_contestant(game, command, limit)), name_(command + " (" + limit + ")") {}

  void start_game(const std::string& rule) { engine_->start_game(rule); }

  Contestant::Choice choose(const bots::Situation& situation) {
    const double before = engine_->cpu_seconds();
    Contestant::Choice choice = engine_->choose(situation);
    cpu_seconds_ += engine_->cpu_seconds() - before;
    nodes_ += choice.nodes;
    depths_ += choice.depth;
    ++moves_;
    return choice;
  }

  void report() const {
    std::cout << name_ << ": " << 1000 * cpu_seconds_ / moves_ << " ms of CPU a move";
    if (nodes_ > 0) std::cout << ", " << nodes_ / moves_ << " nodes, depth " << depths_ / moves_;
    std::cout << '\n';
  }

 private:
  std::unique_ptr<Contestant> engine_;
  std::string name_;
  double cpu_seconds_ = 0;
  long long nodes_ = 0;
  double depths_ = 0;
  int moves_ = 0;
};

// Ends a game once both engines have long agreed on its result.
class Adjudicator {
 public:
  // Takes the score of the move that `game` has just had.
  std::optional<game::Result> verdict(const game::Game& game, std::optional<int> score) {
    const std::string fen = game.fen();
    const auto pieces = std::ranges::count_if(fen, [](char letter) { return std::isalpha(letter) != 0; });
    const bool captured = std::exchange(pieces_, pieces) != pieces;
    const int first_lead = score.value_or(0) * (game.turn() == 1 ? 1 : -1);
    first_ahead_ = first_lead >= kDecided ? first_ahead_ + 1 : 0;
    second_ahead_ = first_lead <= -kDecided ? second_ahead_ + 1 : 0;
    level_ = ++plies_ > kEarliestDraw && score && std::abs(*score) <= kLevel && !captured ? level_ + 1 : 0;
    if (first_ahead_ == kDecidedPlies) return game::Result::first_wins;
    if (second_ahead_ == kDecidedPlies) return game::Result::second_wins;
    return level_ == kLevelPlies ? std::optional(game::Result::draw) : std::nullopt;
  }

 private:
  static constexpr int kDecided = 900;
  static constexpr int kDecidedPlies = 6;
  static constexpr int kLevel = 25;
  static constexpr int kLevelPlies = 16;
  static constexpr int kEarliestDraw = 60;

  std::ptrdiff_t pieces_ = 0;
  int plies_ = 0;
  // For how many plies running.
  int first_ahead_ = 0;
  int second_ahead_ = 0;
  int level_ = 0;
};

struct Ending {
  game::Result result;
  std::string reason;
};

Ending play_game(const std::array<Entrant*, 2>& seats, bots::Situation situation, bool adjudicates) {
  const game::Kind& kind = *game::kind_named(situation.game);
  const auto game = kind.start(situation.rule, kind.standard_fen);
  for (const std::string& move : situation.moves) game->play(move);
  for (Entrant* entrant : seats) entrant->start_game(situation.rule);
  Adjudicator adjudicator;
  while (!game->outcome().over()) {
    const Contestant::Choice choice = seats[game->turn()]->choose(situation);
    if (game->objection(choice.move))
      return {game::loss_for(game->turn(), game::Reason::none).result, "illegal_move"};
    game->play(choice.move);
    situation.moves.push_back(choice.move);
    if (!adjudicates || game->outcome().over()) continue;
    if (const auto result = adjudicator.verdict(*game, choice.score)) return {*result, "adjudicated"};
  }
  return {game->outcome().result, std::string(name_of(game->outcome().reason))};
}

// An option's numbers, which have commas between them.
template <std::size_t count>
std::array<int, count> numbers_of(const Arguments& arguments, const std::string& name,
                                  const std::string& otherwise) {
  std::istringstream text(arguments.option(name, otherwise) + ',');
  std::array<int, count> numbers{};
  const bool read =
      std::ranges::all_of(numbers, [&](int& number) { return text >> number && text.get() == ','; });
  if (!read || text.peek() != EOF)
    throw std::invalid_argument(name + " takes " + std::to_string(count) + " whole number(s)");
  return numbers;
}

void report(const PairTally& tally, const std::map<std::string, Tally>& by_reason) {
  std::cout << "\nthe first engine, " << 2 * tally.pairs() << " games: " << 100 * tally.score() << "%, "
            << std::showpos << tally.elo() << " Elo (" << tally.elo(-1.96) << " to " << tally.elo(1.96)
            << std::noshowpos << "), pairs";
  char separator = ' ';
  for (const int count : tally.counts) std::cout << std::exchange(separator, ',') << count;
  std::cout << '\n';
  for (const auto& [reason, games] : by_reason)
    std::cout << "  " << reason << ": +" << games.wins << " =" << games.draws << " -" << games.losses << '\n';
}

void play_match(const Arguments& arguments) {
  const std::string game = arguments.option("--game", "xiangqi");
  const bots::Situation start{game, arguments.option("--rule", game == "gomoku" ? "freestyle" : "wxf")};
  bots::validate(start);
  const std::uint64_t seed = numbers_of<1>(arguments, "--seed", "1")[0];
  const auto [low, high] = numbers_of<2>(arguments, "--sprt", "0,0");
  if (arguments.options.contains("--sprt") && low >= high)
    throw std::invalid_argument("--sprt takes the lower bound first");
  const std::string adjudicate = arguments.option("--adjudicate", "yes");
  if (adjudicate != "yes" && adjudicate != "no") throw std::invalid_argument("--adjudicate takes yes or no");
  PairTally tally{numbers_of<5>(arguments, "--resume", "0,0,0,0,0")};
  const int pairs = (arguments.number(4) + 1) / 2;

  Entrant first(game, arguments.text(0), arguments.text(1));
  Entrant second(game, arguments.text(2), arguments.text(3));
  std::map<std::string, Tally> by_reason;
  std::cout << std::fixed << std::setprecision(1);
  for (bool decided = false; !decided && tally.pairs() < pairs;) {
    const bots::Situation opening = even_opening(start, (seed << 32) + tally.pairs());
    Tally pair;
    for (const int seat : {0, 1}) {
      const Ending ending = play_game(seat == 0 ? std::array{&first, &second} : std::array{&second, &first},
                                      opening, adjudicate == "yes");
      pair.add(ending.result, seat);
      by_reason[ending.reason].add(ending.result, seat);
    }
    ++tally.counts[2 * pair.wins + pair.draws];
    const double ratio = tally.likelihood_ratio(low, high);
    decided = std::abs(ratio) >= PairTally::kDecisiveRatio;
    if (!decided && tally.pairs() % 5 != 0 && tally.pairs() < pairs) continue;
    report(tally, by_reason);
    first.report();
    second.report();
    if (low < high) {
      const char* verdict = !decided ? "undecided" : ratio > 0 ? "passed" : "failed";
      std::cout << "sequential test: " << verdict << ", log-likelihood ratio " << ratio << " of ±2.9\n";
    }
    std::cout.flush();
  }
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(
      argc, argv,
      "COMMAND LIMIT OTHER_COMMAND OTHER_LIMIT GAMES [--game=NAME] [--rule=NAME] [--seed=N] "
      "[--sprt=LOW,HIGH] [--adjudicate=no] [--resume=A,B,C,D,E]",
      qiguan::bench::play_match);
}
