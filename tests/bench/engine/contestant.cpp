#include "tests/bench/engine/contestant.hpp"

#include <charconv>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>

#include "common/bots/search/score.hpp"
#include "common/gomoku/point.hpp"
#include "tests/bench/engine/engine_process.hpp"

namespace qiguan::bench {
namespace {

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

class UciContestant final : public Contestant {
 public:
  UciContestant(const std::string& command, std::string limit) : process_(command), limit_(std::move(limit)) {
    // Only an engine that counts from 1 moves a piece of Red's on the tenth rank.
    const Choice probe = answer_to("position fen R8/4k4/9/9/9/9/9/9/9/r2K5 w - - 0 1\ngo depth 2");
    first_rank_ = probe.move.starts_with("a10") ? 1 : 0;
  }

  void start_game(const std::string& /*rule*/) override { process_.ask("ucinewgame\nisready", "readyok"); }

  Choice choose(const bots::Situation& situation) override {
    std::string command = "position startpos moves";
    for (const std::string& move : situation.moves) command += ' ' + with_ranks_shifted(move, first_rank_);
    Choice choice = answer_to(command + "\ngo " + limit_);
    choice.move = with_ranks_shifted(choice.move, -first_rank_);
    return choice;
  }

  double cpu_seconds() const override { return process_.cpu_seconds(); }

 private:
  Choice answer_to(const std::string& command) {
    Choice choice;
    for (const std::string& line : process_.ask(command, "bestmove ")) {
      std::istringstream words(line);
      int number = 0;
      for (std::string word; words >> word && word != "string";) {
        if (word == "bestmove") words >> choice.move;
        if (word == "nodes") words >> choice.nodes;
        if (word == "depth") words >> choice.depth;
        if (word == "cp" && words >> number) choice.score = number;
        if (word == "mate" && words >> number) choice.score = number > 0 ? bots::kWin : -bots::kWin;
      }
    }
    return choice;
  }

  UciProcess process_;
  std::string limit_;
  int first_rank_ = 0;
};

class GomocupContestant final : public Contestant {
 public:
  GomocupContestant(const std::string& command, const std::string& limit) : process_(command) {
    const std::string amount = limit.substr(limit.find(' ') + 1);
    if (limit.starts_with("movetime ")) {
      limits_ = "INFO timeout_turn " + amount;
    } else if (limit.starts_with("nodes ")) {
      limits_ = "INFO timeout_turn 100000\nINFO max_node " + amount;
    } else {
      throw std::invalid_argument("a limit in gomoku is 'movetime MS' or 'nodes N', not '" + limit + "'");
    }
  }

  void start_game(const std::string& rule) override {
    process_.ask("START 15", "OK");
    const char* code = rule == "renju" ? "4" : rule == "standard" ? "1" : "0";
    process_.tell("INFO timeout_match 0\n" + limits_ + "\nINFO rule " + code);
  }

  Choice choose(const bots::Situation& situation) override {
    std::string command = "BOARD\n";
    std::size_t plies_ago = situation.moves.size();
    for (const std::string& move : situation.moves) {
      const gomoku::Point point = gomoku::parse_point(move).value();
      command += std::to_string(point.column) + ',' + std::to_string(gomoku::kSize - 1 - point.row) +
                 (plies_ago-- % 2 == 0 ? ",1\n" : ",2\n");
    }
    process_.tell(command + "DONE");
    while (true) {
      const std::string line = process_.read_line();
      if (line.starts_with("ERROR")) throw std::runtime_error("an engine says: " + line);
      std::istringstream words(line);
      int x = 0;
      int y = 0;
      char comma = 0;
      if (words >> x >> comma >> y) return {.move = gomoku::point_name({x, gomoku::kSize - 1 - y})};
    }
  }

  double cpu_seconds() const override { return process_.cpu_seconds(); }

 private:
  EngineProcess process_;
  std::string limits_;
};

}  // namespace

std::unique_ptr<Contestant> start_contestant(const std::string& game, const std::string& command,
                                             const std::string& limit) {
  if (game == "xiangqi") return std::make_unique<UciContestant>(command, limit);
  if (game == "gomoku") return std::make_unique<GomocupContestant>(command, limit);
  throw std::invalid_argument("a match is of xiangqi or gomoku, not '" + game + "'");
}

}  // namespace qiguan::bench
