// Makes the stock of puzzles from games that the engine plays against itself, and prints one a line. All work
// is bounded in nodes, so the same arguments give the same stock.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "common/bots/bots.hpp"
#include "common/catalog.hpp"
#include "common/puzzles/solver.hpp"
#include "common/puzzles/themes.hpp"
#include "common/puzzles/xiangqi_tactics.hpp"
#include "common/xiangqi/fen.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/puzzles/second_opinion.hpp"

namespace qiguan::bench {
namespace {

using puzzles::Breadth;
using puzzles::Goal;
using puzzles::Puzzle;

constexpr std::size_t kOpeningPlies = 12;
constexpr std::size_t kLongestGame = 140;
constexpr std::size_t kClosingPlies = 6;
constexpr int kSideStepsAPly = 10;
constexpr std::size_t kPliesBetweenPuzzles = 5;
constexpr std::size_t kMostMatesAGame = 4;
constexpr std::uint64_t kScanNodes = 4'000;
// The server judges a move with several times as many.
constexpr std::uint64_t kProofNodes = 400'000;
// In the points of puzzles::kMaterialGain. A side that leads by more needs no combination.
constexpr int kLargestLeadForMate = 10;
constexpr int kLargestLeadForMaterial = 4;
constexpr int kHopelessLead = 14;

// How many puzzles of each kind are wanted, for lengths from 1.
using Quotas = std::map<std::string, std::vector<int>>;
const Quotas kXiangqiQuotas = {{"mate", {300, 500, 520, 350, 180, 80, 40}}, {"material", {40, 200, 80}}};
const Quotas kGomokuQuotas = {{"fours", {20, 50, 90, 80, 60, 40, 25}},
                              {"threes", {0, 0, 70, 90, 70, 40, 20}}};

int lead_in(const Puzzle& puzzle) {
  if (puzzle.game != "xiangqi") return 0;
  const xiangqi::Position position = xiangqi::parse_fen(puzzle.fen);
  return puzzles::material_lead(position, position.turn());
}

// The board and the turn, with the counters of a fresh start.
std::string fresh_fen(const game::Game& game) {
  const std::string fen = game.fen();
  const std::size_t dashes = fen.find(" - - ");
  return dashes == std::string::npos ? fen : fen.substr(0, dashes) + " - - 0 1";
}

struct Moment {
  Puzzle position;
  std::size_t ply = 0;
};

struct PlayedGame {
  std::vector<Moment> moments;     // after the opening
  std::vector<Moment> side_steps;  // each is one careless move away from one of those
};

// Middling levels develop soundly, yet overlook combinations. Few xiangqi games hold a long mate, so the side
// steps give more to choose from.
PlayedGame self_play(const game::Kind& kind, std::uint64_t seed) {
  bots::Situation situation{.game = std::string(kind.name), .rule = std::string(kind.rules.front())};
  const std::unique_ptr<game::Game> game = kind.start(situation.rule, kind.standard_fen);
  const auto now = [&] {
    return Moment{Puzzle{situation.game, situation.rule, fresh_fen(*game)}, situation.moves.size()};
  };
  const bool is_xiangqi = situation.game == "xiangqi";
  const int level = (is_xiangqi ? 3 : 4) + (seed % 4 == 0);
  std::mt19937_64 random(seed);
  PlayedGame played;
  while (!game->outcome().over() && situation.moves.size() < kLongestGame &&
         std::abs(lead_in(now().position)) < kHopelessLead) {
    if (situation.moves.size() >= kOpeningPlies) played.moments.push_back(now());
    const std::vector<std::string> legal = game->legal();
    for (int step = 0; step < kSideStepsAPly && is_xiangqi && situation.moves.size() >= 2 * kOpeningPlies;
         ++step) {
      game->play(legal[random() % legal.size()]);
      if (!game->outcome().over()) played.side_steps.push_back(now());
      game->take_back();
    }
    situation.moves.push_back(bots::choose_move(situation, level, seed, {}).line.front());
    game->play(situation.moves.back());
  }
  return played;
}

// Each further move multiplies the work, so this spares most of the proofs that would run out of nodes.
bool may_be_proved(const Puzzle& puzzle) {
  try {
    make_solver(puzzle, kProofNodes / 20)->shortest_win(std::max(puzzle.length() - 2, 0));
    return true;
  } catch (const puzzles::OutOfNodes&) {
    return false;
  }
}

bool find_line(Puzzle& puzzle, int within, std::uint64_t nodes, Breadth breadth) {
  try {
    puzzle.line = solve(*make_solver(puzzle, nodes, breadth), within);
  } catch (const puzzles::OutOfNodes&) {
    puzzle.line.clear();
  }
  if (!puzzle.line.empty()) describe(puzzle);
  return !puzzle.line.empty();
}

class Collector {
 public:
  Collector(const std::string& game, const std::string& engine)
      : wanted_(game == "xiangqi" ? kXiangqiQuotas : kGomokuQuotas) {
    if (game == "xiangqi") second_opinion_.emplace(engine);
  }

  bool is_full() const {
    return std::ranges::none_of(wanted_,
                                [this](const auto& quota) { return longest_wanted(quota.first) > 0; });
  }

  void collect(const PlayedGame& played) {
    last_moves_.clear();
    collect_mates(played);
    if (wanted_.contains("material")) collect_material(played.moments);
  }

  void report(std::ostream& out) const {
    for (const auto& [kind, counts] : wanted_) {
      out << kind << " still wanted:";
      for (const int count : counts) out << ' ' << count;
      out << "; ";
    }
    out << unconfirmed_ << " mates left out for want of the engine's confirmation\n";
  }

 private:
  // The longest first.
  static std::vector<Moment> find_mates(const PlayedGame& played) {
    std::vector<Moment> found;
    const auto scan = [&found](Moment moment, bool thoroughly) {
      if (lead_in(moment.position) > kLargestLeadForMate) return;
      if (find_line(moment.position, puzzles::kLongestMate, kScanNodes, Breadth::forcing) ||
          (thoroughly && find_line(moment.position, 3, kScanNodes, Breadth::all))) {
        found.push_back(std::move(moment));
      }
    };
    for (const Moment& moment : played.moments)
      scan(moment, moment.ply + kClosingPlies > played.moments.back().ply);
    for (const Moment& moment : played.side_steps) scan(moment, false);
    std::ranges::stable_sort(found, std::greater(),
                             [](const Moment& moment) { return moment.position.length(); });
    return found;
  }

  void collect_mates(const PlayedGame& played) {
    std::vector<std::size_t> taken_at;
    int long_proofs_left = 3;
    for (auto& [puzzle, ply] : find_mates(played)) {
      const auto is_near = [at = ply](std::size_t other) {
        return std::max(at, other) - std::min(at, other) < kPliesBetweenPuzzles;
      };
      if (taken_at.size() == kMostMatesAGame || std::ranges::any_of(taken_at, is_near) || !is_wanted(puzzle))
        continue;
      if (puzzle.length() > 4 && (--long_proofs_left < 0 || !may_be_proved(puzzle))) continue;
      if (find_line(puzzle, puzzle.length(), kProofNodes, Breadth::all) && admit(puzzle))
        taken_at.push_back(ply);
    }
  }

  // Takes at most one.
  void collect_material(const std::vector<Moment>& moments) {
    for (std::size_t index = 1; index < moments.size(); ++index) {
      Puzzle puzzle = moments[index].position;
      puzzle.goal = Goal::material;
      // Taking back in an exchange is no puzzle.
      const bool after_capture = lead_in(puzzle) != -lead_in(moments[index - 1].position);
      if (after_capture || std::abs(lead_in(puzzle)) > kLargestLeadForMaterial) continue;
      const int within =
          std::min(longest_wanted("material"), index % 5 == 0 ? puzzles::kLongestMaterialWin : 2);
      if (find_line(puzzle, within, kScanNodes, Breadth::all) && admit(puzzle)) return;
    }
  }

  static std::string kind_of(const Puzzle& puzzle) {
    return puzzle.game == "gomoku" ? puzzle.themes.front() : std::string(name_of(puzzle.goal));
  }

  int longest_wanted(const std::string& kind) const {
    const std::vector<int>& counts = wanted_.at(kind);
    return static_cast<int>(counts.rend() - std::find_if(counts.rbegin(), counts.rend(), std::identity()));
  }

  static std::vector<std::string> positions_of(const Puzzle& puzzle) {
    const std::unique_ptr<game::Game> game = start_of(puzzle);
    std::vector<std::string> fens;
    for (const std::string& move : puzzle.line) {
      fens.push_back(fresh_fen(*game));
      game->play(move);
    }
    return fens;
  }

  bool is_wanted(const Puzzle& puzzle) const {
    return wanted_.at(kind_of(puzzle))[puzzle.length() - 1] > 0 &&
           !last_moves_.contains(puzzle.line.back()) &&
           std::ranges::none_of(positions_of(puzzle),
                                [this](const std::string& fen) { return seen_.contains(fen); });
  }

  static game::Reason ending_of(const Puzzle& puzzle) {
    const std::unique_ptr<game::Game> game = start_of(puzzle);
    for (const std::string& move : puzzle.line) game->play(move);
    return game->outcome().reason;
  }

  bool admit(const Puzzle& puzzle) {
    const game::Reason mate = second_opinion_ ? game::Reason::checkmate : game::Reason::five_in_a_row;
    if (!is_wanted(puzzle) || ending_of(puzzle) != (puzzle.goal == Goal::mate ? mate : game::Reason::none))
      return false;
    if (start_of(puzzle)->legal().size() == 1) return false;
    if (second_opinion_ && !second_opinion_->confirms(puzzle)) {
      unconfirmed_ += puzzle.goal == Goal::mate;
      return false;
    }
    --wanted_.at(kind_of(puzzle))[puzzle.length() - 1];
    for (std::string& fen : positions_of(puzzle)) seen_.insert(std::move(fen));
    last_moves_.insert(puzzle.line.back());
    std::cout << to_text(puzzle) << std::endl;
    return true;
  }

  Quotas wanted_;
  std::optional<SecondOpinion> second_opinion_;
  std::set<std::string> seen_;        // every position of every puzzle so far
  std::set<std::string> last_moves_;  // of this game's puzzles: a second with the same end is the same idea
  int unconfirmed_ = 0;
};

void generate(const Arguments& arguments) {
  if (!puzzles::has_puzzles(arguments.text(0))) throw std::invalid_argument("the game is xiangqi or gomoku");
  Collector collector(arguments.text(0), arguments.text(2));
  for (int seed = 1; seed <= arguments.number(1) && !collector.is_full(); ++seed) {
    collector.collect(self_play(*game::kind_named(arguments.text(0)), seed));
    if (seed % 100 == 0) collector.report(std::cerr << seed << " games: ");
  }
  collector.report(std::cerr);
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "GAME MOST_GAMES ENGINE", qiguan::bench::generate);
}
