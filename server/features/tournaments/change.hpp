#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/base/refusal.hpp"
#include "server/features/tournaments/tournament.hpp"

namespace qiguan::tournaments {

// The players who are to be told how they stand.
struct Recipients {
  bool everyone = false;
  std::set<std::string> user_ids;
  std::vector<BoardNumber> ruled_boards;  // whose followers are to hear of a result that no battle gave
};

// One transaction's work on a tournament. The functions that take it are pure, and throw Refusal.
struct Change {
  Tournament tournament;
  std::string by_id;  // empty for the server
  Ms now_ms = 0;      // by the wall clock
  std::vector<Action> actions;
  Recipients to_tell;

  void record(std::string name, std::string user_id = {}, std::string note = {});
  void record(std::string name, BoardNumber where, std::string note = {});
};

Refusal not_arbiter();
void require_arbiter(const Summary& tournament, const std::string& user_id);
void require_unfinished(const Summary& tournament);

// Ends every change: brings the summary up to date, and ends the round or the tournament if that is due.
void conclude(Change& change);

// Throws unless the settings suit the entries and the rounds so far.
void apply_settings(Change& change, Settings settings);
// 0 leaves the next round to an arbiter's word.
void schedule(Change& change, Ms starts_at);
// Makes the latest round the last.
void finish_early(Change& change);
void cancel(Change& change);
// Closes a tournament that nobody looks after. What lacks a result is lost by both.
void abandon(Change& change);

}  // namespace qiguan::tournaments
