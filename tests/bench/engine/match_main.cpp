// Plays two UCI engines against each other under the `wxf` rule, each opening once with either colour.
// A limit is what follows `go`, such as "movetime 100".

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>
#include <map>

#include "common/bots/bots.hpp"
#include "common/catalog.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/tally.hpp"
#include "tests/bench/engine/uci_process.hpp"

namespace qiguan::bench {
namespace {

using Moves = std::vector<std::string>;

// Fairy-Stockfish counts ranks from 1, and ICCS from 0.
std::string with_ranks_shifted(std::string_view move, int shift) {
  std::string shifted;
  while (!move.empty()) {
    int rank = 0;
    const char* end = std::from_chars(move.data() + 1, move.data() + move.size(), rank).ptr;
    shifted += move.front() + std::to_string(rank + shift);
    move.remove_prefix(end - move.data());
  }
  return shifted;
}

class Contestant {
 public:
  Contestant(const std::string& command, const std::string& limit)
      : process_(command), name_(command + " (" + limit + ")"), limit_(limit) {
    // Only an engine that counts from 1 moves a piece of Red's on the tenth rank.
    first_rank_ =
        best_move("position fen R8/4k4/9/9/9/9/9/9/9/r2K5 w - - 0 1\ngo depth 2").starts_with("a10") ? 1 : 0;
  }

  void start_game() { process_.ask("ucinewgame\nisready", "readyok"); }

  std::string choose(const Moves& moves) {
    std::string command = "position startpos moves";
    for (const std::string& move : moves) command += ' ' + with_ranks_shifted(move, first_rank_);
    const double before = process_.cpu_seconds();
    const std::string move = best_move(command + "\ngo " + limit_);
    cpu_seconds_ += process_.cpu_seconds() - before;
    nodes_ += last_nodes_;
    ++moves_;
    return with_ranks_shifted(move, -first_rank_);
  }

  void report() const {
    std::cout << name_ << ": " << 1000 * cpu_seconds_ / moves_ << " ms of CPU and " << nodes_ / moves_
              << " nodes a move\n";
  }

 private:
  std::string best_move(const std::string& command) {
    const std::vector<std::string> answer = process_.ask(command, "bestmove ");
    last_nodes_ = 0;
    for (const std::string& line : answer) {
      if (const auto at = line.find(" nodes "); at != std::string::npos)
        last_nodes_ = std::stoll(line.substr(at + 7));
    }
    const std::string rest = answer.back().substr(answer.back().find(' ') + 1);
    return rest.substr(0, rest.find(' '));
  }

  UciProcess process_;
  std::string name_;
  std::string limit_;
  int first_rank_ = 0;
  double cpu_seconds_ = 0;
  long long last_nodes_ = 0;
  long long nodes_ = 0;
  int moves_ = 0;
};

// All different: six plies of a middling level each.
std::vector<Moves> varied_openings(std::size_t count) {
  std::vector<Moves> openings;
  for (std::uint64_t seed = 0; openings.size() < count; ++seed) {
    bots::Situation situation{.game = "xiangqi"};
    while (situation.moves.size() < 6)
      situation.moves.push_back(bots::choose_move(situation, 4, seed, {}).line.at(0));
    if (std::ranges::count(openings, situation.moves) == 0) openings.push_back(situation.moves);
  }
  return openings;
}

struct Ending {
  game::Result result;
  std::string reason;
};

Ending play_game(const std::array<Contestant*, 2>& seats, Moves moves) {
  const game::Kind& kind = *game::kind_named("xiangqi");
  const auto game = kind.start("wxf", kind.standard_fen);
  for (const std::string& move : moves) game->play(move);
  for (Contestant* contestant : seats) contestant->start_game();
  while (!game->outcome().over()) {
    moves.push_back(seats[game->turn()]->choose(moves));
    if (game->objection(moves.back()))
      return {game::loss_for(game->turn(), game::Reason::none).result, "illegal_move"};
    game->play(moves.back());
  }
  return {game->outcome().result, std::string(name_of(game->outcome().reason))};
}

void play_match(const Arguments& arguments) {
  Contestant first(arguments.text(0), arguments.text(1));
  Contestant second(arguments.text(2), arguments.text(3));
  const std::vector<Moves> openings = varied_openings((arguments.number(4) + 1) / 2);
  Tally total;
  std::map<std::string, Tally> by_reason;
  for (int round = 0; round < arguments.number(4); ++round) {
    const int seat = round % 2;
    const Ending ending =
        play_game(seat == 0 ? std::array{&first, &second} : std::array{&second, &first}, openings[round / 2]);
    total.add(ending.result, seat);
    by_reason[ending.reason].add(ending.result, seat);
    if (round % 10 != 9 && round + 1 != arguments.number(4)) continue;
    std::cout << "\nthe first engine: " << total.summary() << '\n';
    for (const auto& [reason, tally] : by_reason) {
      std::cout << "  " << reason << ": +" << tally.wins << " =" << tally.draws << " -" << tally.losses
                << '\n';
    }
    first.report();
    second.report();
    std::cout.flush();
  }
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "COMMAND LIMIT OTHER_COMMAND OTHER_LIMIT GAMES",
                            qiguan::bench::play_match);
}
