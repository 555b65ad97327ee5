#include "server/features/puzzles/shapes.hpp"

namespace qiguan::puzzles {

std::string_view status_of(const Attempt& attempt) {
  if (attempt.solved) return attempt.mistakes == 0 && attempt.hint_step == 0 ? "solved" : "helped";
  return attempt.is_decided() ? "failed" : "new";
}

const Attempt& attempt_at(const Attempts& attempts, std::int64_t number) {
  static const Attempt kNone;
  const auto found = attempts.find(number);
  return found == attempts.end() ? kNone : found->second;
}

void write_puzzle(rpc::JsonWriter& out, const MadePuzzle& made, const Attempt& attempt) {
  const Puzzle& puzzle = made.puzzle;
  out.field("id", made.id.text())
      .field("game", puzzle.game)
      .field("rule", puzzle.rule)
      .field("fen", puzzle.fen);
  out.field("goal", name_of(puzzle.goal)).field("length", puzzle.length()).field("rating", puzzle.rating);
  out.field("status", status_of(attempt));
  if (!made.title.empty()) out.field("title", made.title);
  if (!puzzle.played.empty()) out.field("played", puzzle.played);
}

void write_recorded(rpc::JsonWriter& out, const Recorded& recorded) {
  out.field("status", status_of(recorded.attempt));
  if (recorded.rating)
    out.field("rating", recorded.rating->rating).field("rating_change", recorded.rating->change);
}

void write_set(rpc::JsonWriter& out, const PuzzleSet& set) {
  out.field("id", set.id).field("name", set.name).field("size", set.size);
}

void write_homework(rpc::JsonWriter& out, const Homework& homework) {
  out.field("set_id", homework.set_id).field("name", homework.set_name).field("size", homework.size);
  out.field("club_id", homework.club_id).field("club_name", homework.club_name);
  out.field("given_at", homework.given_at).field("due_at", homework.due_at);
}

}  // namespace qiguan::puzzles
