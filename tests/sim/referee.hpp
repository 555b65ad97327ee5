#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/rooms/runner.hpp"
#include "tests/sim/stores.hpp"

namespace qiguan::sim {

// A battle as a client holds it.
struct History {
  std::string battle_id;
  std::vector<std::string> moves;

  bool operator==(const History&) const = default;
};

// Holds the invariants against what clients are told, what the live store takes, and at last the archive.
class Referee {
 public:
  struct Allowances {
    bool lost_data = false;   // so the store's writes do not tell the whole story
    bool lost_moves = false;  // the live store and a room's owner may both have failed
  };

  Referee(World& world, Stores& stores, Allowances allowances);

  // The store lost its data while a running node had yet to learn that it was expelled. That node and the
  // adopters may then go separate ways, until one of them is fenced.
  void note_forgotten_expulsion() { may_fork_ = true; }
  void note_stopped(const std::string& node, bool stopped);
  void note_shown(const std::string& room_id, std::int64_t seq, const History& history);
  // `seq` is the room's from before the move.
  void note_acknowledged(const std::string& battle_id, std::size_t ply, const std::string& move,
                         std::int64_t seq);
  void note_undo_granted(const std::string& battle_id, std::size_t ply, std::int64_t seq);
  void note_result(const History& history, const std::string& result, const std::string& reason);
  void note_round_started(const std::string& tournament_id, int round);

  bool has_just_changed(const std::string& room_id) { return world_.now() - written_[room_id].at < 50; }

  // referee_end.cpp: once everyone has left and all has had the time to end.
  void check_archive();
  void check_settlements();
  void check_nothing_is_left();
  // referee_tournaments.cpp, likewise.
  void check_tournaments();

  std::size_t acknowledged_moves() const { return acknowledged_.size(); }
  std::size_t takeovers() const { return takeovers_; }
  std::size_t boards_settled() const { return boards_settled_; }

 private:
  struct Acknowledged {
    std::string battle_id;
    std::size_t ply = 0;
    std::string move;
    std::int64_t seq = 0;
  };
  struct Result {
    History history;
    std::string outcome;
  };
  // What the live store has taken of a room.
  struct Written {
    std::int64_t epoch = 0;
    std::int64_t seq = 0;
    std::string owner;
    Ms at = 0;
    std::vector<std::array<Ms, 2>> clocks;  // at the start of each ply
    Ms turn_began = 0;                      // in the world's time
    Ms downtime_ms = 0;                     // in this turn
  };

  void on_published(const std::string& message);
  void follow_seats(const std::string& room_id, const rooms::Event& event);
  void follow_clocks(const std::string& room_id, const rooms::Event& event);

  World& world_;
  Stores& stores_;
  Allowances allowances_;
  std::map<std::string, Ms> stopped_since_;                             // by node
  std::map<std::pair<std::string, std::int64_t>, std::string> owners_;  // by room and epoch
  std::map<std::pair<std::string, std::int64_t>, History> shown_;       // by room and seq
  std::map<std::string, Written> written_;                              // by room
  std::map<std::string, std::string> seats_;                            // by user
  std::vector<Acknowledged> acknowledged_;
  std::map<std::pair<std::string, std::size_t>, std::int64_t> undo_seqs_;  // by battle and ply
  std::map<std::string, Result> results_;                                  // by battle
  std::set<std::pair<std::string, int>> started_rounds_;                   // as the arbiter was told

  std::size_t boards_settled_ = 0;
  std::size_t takeovers_ = 0;
  bool may_fork_ = false;
};

// Every battle has this much time for each player, and no increment.
inline constexpr Ms kTotalMs = 20 * kSecondMs;

}  // namespace qiguan::sim
