#pragma once

#include <array>
#include <deque>
#include <utility>
#include <vector>

#include "tests/bench/load/client.hpp"
#include "tests/bench/load/script.hpp"

namespace qiguan::load {

// Two players, on different nodes if there are several, who play a script. Asked for a move past its end,
// they finish the battle, wait for its ratings and play the script again in a new room.
class Table {
 public:
  Table(Target& target, const Script& script, int number, bool rated);

  // Logs both in and starts the first battle, which ends after `plies`.
  void open(int plies, const Action& opened);
  // Makes the next move as soon as the battle allows. `heard` is called when the opponent has it.
  void move(Action heard);
  void ping_when_quiet(Us quiet_us);
  // Of the battles that follow.
  void on_each_start(Action started) { on_start_.push_back(std::move(started)); }

  const Script& script() const { return script_; }
  const std::string& room_id() const { return room_id_; }
  int battles_finished() const { return battles_finished_; }

 private:
  enum class Stage { opening, playing, closing };

  void create_room();
  void advance();
  void leave_room();
  void on_event(int seat, const Message& event);
  void on_moved(int seat, const Message& event);
  void on_room(int seat, const Message& room);
  void hear(int seat, int plies);
  std::string in_room(std::string_view fields = {}) const;

  Target& target_;
  const Script& script_;
  int number_;
  bool rated_;
  std::array<Client, 2> players_;
  std::string room_id_;
  Stage stage_ = Stage::opening;
  Action opened_;
  std::vector<Action> on_start_;
  std::array<std::int64_t, 2> seqs_{};  // the latest that each seat has seen
  int length_ = 0;
  int sent_ = 0;
  std::array<int, 2> heard_{};  // by seat, as a number of plies; -1 before the battle
  bool in_flight_ = false;
  std::deque<Action> due_;
  int battles_finished_ = 0;
};

}  // namespace qiguan::load
