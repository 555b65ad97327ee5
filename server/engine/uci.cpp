#include "server/engine/uci.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "common/bots/bots.hpp"
#include "common/xiangqi/fen.hpp"
#include "server/engine/console.hpp"
#include "server/engine/team.hpp"
#include "server/engine/uci_parse.hpp"

namespace qiguan::engine {
namespace {

constexpr std::int64_t kLargestHashMiB = 1024;
constexpr std::int64_t kMostThreads = 64;
constexpr std::int64_t kMostLines = 128;

// `rank` is the line's place among several, or 0 if one was asked for.
std::string uci_line(const bots::Analysis& analysis, int rank, const std::string& effort, bool ucci) {
  std::string score = std::to_string(analysis.score);
  if (!ucci && analysis.plies_to_end) {
    const int moves = (*analysis.plies_to_end + 1) / 2;
    score = "mate " + std::to_string(analysis.score > 0 ? moves : -moves);
  } else if (!ucci) {
    score = "cp " + score;
  }
  std::string line = "info depth " + std::to_string(analysis.depth) +
                     (rank > 0 ? " multipv " + std::to_string(rank) : "") + " score " + score + effort;
  if (!analysis.line.empty()) line += " pv";
  for (const std::string& move : analysis.line) line += ' ' + move;
  return line;
}

std::string uci_info(const bots::Analysis& analysis, bool ranked, std::int64_t elapsed_ms, bool ucci) {
  const std::string effort =
      " time " + std::to_string(elapsed_ms) + " nodes " + std::to_string(analysis.nodes);
  int rank = ranked ? 1 : 0;
  std::string lines = uci_line(analysis, rank, effort, ucci);
  for (const bots::Analysis& other : analysis.alternatives)
    lines += '\n' + uci_line(other, ++rank, effort, ucci);
  return lines;
}

std::string uci_best_move(const bots::Analysis& analysis, bool ucci) {
  if (analysis.line.empty()) return ucci ? "nobestmove" : "bestmove (none)";
  return "bestmove " + analysis.line[0] + (analysis.line.size() > 1 ? " ponder " + analysis.line[1] : "");
}

// One `go`, on a thread of its own so that commands are still heard. It always ends by giving its move.
class UciSearch {
 public:
  UciSearch(Console& console, Team& team, const bots::Situation& situation, const GoOrder& order, bool ucci)
      : order_(order), held_(order.infinite || order.ponder), thread_([=, this, &console, &team] {
          bots::Budget budget = order_.budget;
          budget.should_stop = [this] { return stopped_ || is_past(order_.time.stop_at_ms); };
          Stability stability;
          budget.should_deepen = [&](const bots::Analysis& so_far) {
            console.say(uci_info(so_far, budget.lines > 1, watch_.elapsed_ms(), ucci));
            return !is_past(
                stability.stretch(order_.time.deepen_until_ms, so_far.line.front(), so_far.score));
          };
          const bots::Analysis analysis = team.analyse(situation, budget);
          held_.wait(true);
          console.say(uci_info(analysis, budget.lines > 1, watch_.elapsed_ms(), ucci));
          console.say(uci_best_move(analysis, ucci));
        }) {}

  // Waits for a search that will end by itself, so that a piped script gets what it asked for.
  ~UciSearch() {
    if (held_) stop();
  }

  void stop() {
    stopped_ = true;
    release();
  }

  void ponder_hit() {
    if (!held_ || order_.infinite) return;
    clock_start_ms_ = watch_.elapsed_ms();
    release();
  }

 private:
  bool is_past(std::int64_t limit_ms) const {
    return !held_ && watch_.elapsed_ms() - clock_start_ms_ >= limit_ms;
  }

  void release() {
    held_ = false;
    held_.notify_one();
  }

  const GoOrder order_;
  const Stopwatch watch_;
  std::atomic<std::int64_t> clock_start_ms_ = 0;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> held_;
  std::jthread thread_;
};

class UciEngine {
 public:
  UciEngine(std::istream& in, std::ostream& out) : console_(in, out) {}

  void run() {
    while (true) {
      try {
        const std::optional<std::string> line = console_.read_line();
        if (!line || !obey(*line)) return;
      } catch (const std::invalid_argument& error) {
        complain(error.what());
      }
    }
  }

 private:
  // False for `quit`.
  bool obey(std::string_view line) {
    const std::string command = take_keyword(line);
    if (command == "uci" || command == "ucci") {
      introduce(command == "ucci");
    } else if (command == "isready") {
      console_.say("readyok");
    } else if (command == "ucinewgame") {
      forget();
    } else if (command == "setoption") {
      set_option(line);
    } else if (command == "position") {
      banned_.clear();
      situation_.reset();  // a move for the position before would be worse than none
      situation_ = parse_uci_position(line);
    } else if (command == "banmoves") {
      banned_ = take_uci_moves(line);
      if (const std::string rest = take_keyword(line); !rest.empty())
        complain(quoted_input(rest) + " is not a move.");
    } else if (command == "go") {
      go(line);
    } else if (command == "ponderhit") {
      if (search_) search_->ponder_hit();
    } else if (command == "stop" || command == "quit") {
      end_search();
      if (command == "quit" && ucci_) console_.say("bye");
    } else if (!command.empty() && command != "debug") {
      complain("Unknown command " + quoted_input(command) + ".");
    }
    return command != "quit";
  }

  // UCI_Variant is taken but not offered: a program that sees it counts ranks from 1 to 10.
  void introduce(bool ucci) {
    ucci_ = ucci;
    const auto spin = [](std::int64_t usual, std::int64_t most) {
      return " type spin default " + std::to_string(usual) + " min 1 max " + std::to_string(most);
    };
    const std::string hash = spin(bots::kDefaultTableBytes >> 20, kLargestHashMiB);
    console_.say("id name qiguan\nid author the qiguan project");
    console_.say((ucci ? "option threads" : "option name Threads") + spin(1, kMostThreads));
    console_.say((ucci ? "option multipv" : "option name MultiPV") + spin(1, kMostLines));
    console_.say(ucci ? "option usemillisec type check default true\noption hashsize" + hash +
                            "\noption newgame type button\nucciok"
                      : "option name Hash" + hash + "\noption name Ponder type check default false\nuciok");
  }

  // UCI says `name Hash value 16`, and UCCI `hashsize 16`.
  void set_option(std::string_view arguments) {
    std::string name = take_keyword(arguments);
    if (name == "name") name = take_keyword(arguments);
    std::string value = take_keyword(arguments);
    if (value == "value") value = take_keyword(arguments);
    if (name == "hash" || name == "hashsize") {
      const auto mebibytes = static_cast<std::size_t>(number_within(value, 0, kLargestHashMiB, name));
      table_bytes_ = mebibytes == 0 ? bots::kDefaultTableBytes : mebibytes << 20;
      forget();
    } else if (name == "threads") {
      threads_ = static_cast<int>(number_within(value, 1, kMostThreads, name));
      forget();
    } else if (name == "multipv") {
      lines_ = static_cast<int>(number_within(value, 1, kMostLines, name));
    } else if (name == "newgame") {
      forget();
    } else if (name == "usemillisec") {
      ucci_unit_ms_ = value == "false" || value == "off" ? 1000 : 1;
    } else if (name == "uci_variant") {
      if (value != "xiangqi") complain("The only variant is xiangqi.");
    } else if (name != "ponder") {
      complain("There is no option " + quoted_input(name) + ".");
    }
  }

  void go(std::string_view arguments) {
    search_.reset();
    try {
      if (!situation_)
        throw std::invalid_argument("There is no position to search, since the last was refused.");
      const bool red_began =
          situation_->start.empty() || xiangqi::parse_fen(situation_->start).turn() == xiangqi::kRed;
      const bool red_to_move = red_began == (situation_->moves.size() % 2 == 0);
      GoOrder order = parse_uci_go(arguments, red_to_move, ucci_unit_ms_);
      if (!banned_.empty()) {
        order.budget.considers = [banned = banned_](const std::string& move) {
          return std::ranges::count(banned, move) == 0;
        };
      }
      order.budget.lines = lines_;
      search_.emplace(console_, *team_, *situation_, order, ucci_);
    } catch (const std::invalid_argument& error) {
      complain(error.what());
      console_.say(uci_best_move({}, ucci_));  // whoever waits for a move must not wait for ever
    }
  }

  void end_search() {
    if (search_) search_->stop();
    search_.reset();
  }

  void forget() {
    search_.reset();
    team_.emplace(table_bytes_, threads_);
  }

  void complain(const std::string& message) { console_.say("info string error: " + message); }

  Console console_;
  bool ucci_ = false;
  std::int64_t ucci_unit_ms_ = 1;
  std::size_t table_bytes_ = bots::kDefaultTableBytes;
  int threads_ = 1;
  int lines_ = 1;
  std::optional<bots::Situation> situation_ = parse_uci_position("startpos");
  std::vector<std::string> banned_;
  std::optional<Team> team_{std::in_place, table_bytes_, threads_};
  std::optional<UciSearch> search_;
};

}  // namespace

void speak_uci(std::istream& in, std::ostream& out) {
  UciEngine(in, out).run();
}

}  // namespace qiguan::engine
