#include "server/engine/gomocup.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include "common/bots/bots.hpp"
#include "common/game/text.hpp"
#include "common/gomoku/fen.hpp"
#include "server/engine/console.hpp"
#include "server/engine/time_plan.hpp"

namespace qiguan::engine {
namespace {

using gomoku::Point;

// Which colour is whose follows from the counts only when it is the engine's turn, so stones are kept by
// owner.
constexpr gomoku::Colour kOwnStone = gomoku::kBlack;
constexpr gomoku::Colour kOtherStone = gomoku::kWhite;

// Takes `x,y`, which count from 0 at the top left, from a line whose commas have become blanks.
Point take_gomocup_point(std::string_view& text) {
  const auto x = static_cast<int>(number_within(game::take_field(text), 0, gomoku::kSize - 1, "x"));
  const auto y = static_cast<int>(number_within(game::take_field(text), 0, gomoku::kSize - 1, "y"));
  return {x, gomoku::kSize - 1 - y};
}

std::string gomocup_name(Point point) {
  return std::to_string(point.column) + ',' + std::to_string(gomoku::kSize - 1 - point.row);
}

void place_on_empty(gomoku::Board& board, Point point, gomoku::Colour owner) {
  if (board.at(point))
    throw std::invalid_argument("There is already a stone on " + gomocup_name(point) + ".");
  board.place(point, owner);
}

class GomocupEngine {
 public:
  GomocupEngine(std::istream& in, std::ostream& out) : console_(in, out) {}

  void run() {
    while (!ended_) {
      try {
        obey(next_line());
      } catch (const std::invalid_argument& error) {
        console_.say(std::string("ERROR ") + error.what());
      }
    }
  }

 private:
  std::string next_line() {
    std::string line = console_.read_line().value_or("end");
    std::ranges::replace(line, ',', ' ');
    return line;
  }

  void obey(std::string_view line) {
    const std::string command = take_keyword(line);
    if (command == "start" || command == "rectstart" || command == "restart") {
      start(command, line);
    } else if (command == "begin") {
      if (stones_.stone_count() > 0) throw std::invalid_argument("BEGIN needs an empty board.");
      move();
    } else if (command == "turn") {
      place_on_empty(stones_, take_gomocup_point(line), kOtherStone);
      move();
    } else if (command == "board") {
      read_board();
    } else if (command == "takeback") {
      const Point point = take_gomocup_point(line);
      if (!stones_.at(point))
        throw std::invalid_argument("There is no stone on " + gomocup_name(point) + ".");
      stones_.remove(point);
      console_.say("OK");
    } else if (command == "info") {
      note(line);
    } else if (command == "about") {
      console_.say(R"(name="qiguan", author="the qiguan project")");
    } else if (command == "end") {
      ended_ = true;
    } else if (!command.empty()) {
      console_.say("UNKNOWN command " + quoted_input(command));
    }
  }

  void start(std::string_view command, std::string_view sizes) {
    const int count = command == "restart" ? 0 : command == "start" ? 1 : 2;
    for (int i = 0; i < count; ++i) {
      if (game::take_field(sizes) != std::to_string(gomoku::kSize))
        throw std::invalid_argument("The only board size is 15.");
    }
    stones_ = {};
    console_.say("OK");
  }

  // Reads on to DONE whatever is wrong, so that one BOARD gets one answer, and a bad one changes nothing.
  void read_board() {
    gomoku::Board stones;
    std::optional<std::string> problem;
    while (true) {
      try {
        const std::string line = next_line();
        std::string_view rest = line;
        const std::string first = take_keyword(rest);
        ended_ = first == "end";
        if (ended_) return;
        if (first == "done") break;
        if (first.empty()) continue;
        rest = line;
        const Point point = take_gomocup_point(rest);
        const bool own = number_within(game::take_field(rest), 1, 2, "A stone's owner") == 1;
        place_on_empty(stones, point, own ? kOwnStone : kOtherStone);
      } catch (const std::invalid_argument& error) {
        if (!problem) problem = error.what();
      }
    }
    if (problem) throw std::invalid_argument(*problem);
    stones_ = stones;
    move();
  }

  // The protocol has an engine ignore the keys that it has no use for.
  void note(std::string_view line) {
    const std::string key = take_keyword(line);
    const auto number = [&] { return number_within(game::take_field(line), 0, kLongestTimeMs, key); };
    if (key == "timeout_turn") {
      turn_ms_ = number();
    } else if (key == "timeout_match") {
      const std::int64_t match_ms = number();
      match_is_timed_ = match_ms > 0;
      left_ms_ = match_ms;
    } else if (key == "time_left") {
      left_ms_ = number_within(game::take_field(line), -kLongestTimeMs, kLongestTimeMs, key);
    } else if (key == "max_node") {
      const std::int64_t nodes = number();
      max_nodes_ = nodes > 0 ? nodes : bots::Budget().nodes;
    } else if (key == "rule") {
      constexpr int kExactlyFive = 1;
      constexpr int kRenju = 4;
      const std::int64_t bits = number();
      if ((bits & ~(kExactlyFive | kRenju)) != 0)
        throw std::invalid_argument("The rules are 0 (freestyle), 1 (standard) and 4 (renju).");
      rule_ = (bits & kRenju) != 0 ? "renju" : bits == kExactlyFive ? "standard" : "freestyle";
    }
  }

  gomoku::Position position() const {
    gomoku::Position position{.turn = stones_.stone_count() % 2 == 0 ? gomoku::kBlack : gomoku::kWhite};
    for (int index = 0; index < gomoku::kPointCount; ++index) {
      const Point point = gomoku::nth_point(index);
      if (const auto owner = stones_.at(point))
        position.board.place(point, *owner == kOwnStone ? position.turn : opponent(position.turn));
    }
    return position;
  }

  void move() {
    const Stopwatch watch;
    TimePlan plan = match_is_timed_ ? share_of_clock(left_ms_, 0, 0) : TimePlan{};
    // Overstepping the turn's limit forfeits the game.
    plan.stop_at_ms = std::min(plan.stop_at_ms, turn_ms_ * 9 / 10 - std::min<std::int64_t>(turn_ms_ / 4, 20));
    // What is left of a turn can't be saved, and even part of a depth may find a better move.
    const auto should_deepen = [&](const bots::Analysis& so_far) {
      const bool wins = so_far.plies_to_end && so_far.score > 0;
      return !wins && watch.elapsed_ms() < std::min(plan.deepen_until_ms, plan.stop_at_ms);
    };
    // The first stone needs no thought.
    const bots::Budget budget{.nodes = max_nodes_,
                              .depth = stones_.stone_count() == 0 ? 1 : bots::kMaxDepth,
                              .should_stop = [&] { return watch.elapsed_ms() >= plan.stop_at_ms; },
                              .should_deepen = should_deepen};
    const bots::Analysis analysis = analyst_.analyse({"gomoku", rule_, to_fen(position())}, budget);
    if (analysis.line.empty()) throw std::invalid_argument("The game is over.");
    const Point point = gomoku::parse_point(analysis.line.front()).value();
    stones_.place(point, kOwnStone);
    left_ms_ -= watch.elapsed_ms();
    console_.say(gomocup_name(point));
  }

  Console console_;
  bots::Analyst analyst_;
  gomoku::Board stones_;
  std::string rule_ = "freestyle";
  std::int64_t turn_ms_ = 1000;
  std::int64_t left_ms_ = kLongestTimeMs;
  std::uint64_t max_nodes_ = bots::Budget().nodes;
  bool match_is_timed_ = true;
  bool ended_ = false;
};

}  // namespace

void speak_gomocup(std::istream& in, std::ostream& out) {
  GomocupEngine(in, out).run();
}

}  // namespace qiguan::engine
