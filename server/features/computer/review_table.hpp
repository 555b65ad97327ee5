#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "server/features/computer/evaluation.hpp"
#include "server/features/computer/subject.hpp"
#include "server/store/sql.hpp"

namespace qiguan::computer {

// The positions that are done, from the first on.
std::vector<Evaluation> load_positions(store::Sql& sql, const Subject& subject);

// A position that is stored stays as it is, so two servers may well work on one review. Fails for a library
// game that has been deleted.
void save_positions(store::Sql& sql, const Subject& subject, std::size_t first_ply,
                    std::span<const Evaluation> positions);

}  // namespace qiguan::computer
