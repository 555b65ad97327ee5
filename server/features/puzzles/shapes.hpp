#pragma once

#include <string_view>

#include "server/features/puzzles/progress.hpp"
#include "server/features/puzzles/set_table.hpp"
#include "server/rpc/json_writer.hpp"

// Each function writes fields into the object that is open.

namespace qiguan::puzzles {

std::string_view status_of(const Attempt& attempt);
const Attempt& attempt_at(const Attempts& attempts, std::int64_t number);

// Nothing of its solution, not even the themes.
void write_puzzle(rpc::JsonWriter& out, const MadePuzzle& made, const Attempt& attempt);
void write_recorded(rpc::JsonWriter& out, const Recorded& recorded);
void write_set(rpc::JsonWriter& out, const PuzzleSet& set);
void write_homework(rpc::JsonWriter& out, const Homework& homework);

}  // namespace qiguan::puzzles
