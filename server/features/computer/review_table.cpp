#include "server/features/computer/review_table.hpp"

#include "server/features/computer/words.hpp"

namespace qiguan::computer {
namespace {

constexpr int kNotForced = -1;

Evaluation read_position(store::Row& row) {
  Evaluation position{.score = static_cast<int>(row.number()),
                      .ends_in = static_cast<int>(row.number()),
                      .line = words_in(row.text()),
                      .notation = words_in(row.text()),
                      .depth = static_cast<int>(row.number()),
                      .engine = row.text()};
  if (position.ends_in == kNotForced) position.ends_in.reset();
  return position;
}

}  // namespace

std::vector<Evaluation> load_positions(store::Sql& sql, const Subject& subject) {
  std::vector<Evaluation> positions;
  for (store::Row& row :
       sql.run("SELECT score, ends_in, moves, notation, depth, engine FROM review_positions "
               "WHERE subject = ? ORDER BY ply",
               {subject.key})) {
    positions.push_back(read_position(row));
  }
  return positions;
}

void save_positions(store::Sql& sql, const Subject& subject, std::size_t first_ply,
                    std::span<const Evaluation> positions) {
  store::Value record_id;
  if (subject.record_id != 0) record_id = std::int64_t{subject.record_id};
  store::Values rows;
  auto ply = static_cast<std::int64_t>(first_ply);
  for (const Evaluation& position : positions) {
    rows.insert(rows.end(), {subject.key, ply++, record_id, std::int64_t{position.score},
                             std::int64_t{position.ends_in.value_or(kNotForced)}, joined(position.line),
                             joined(position.notation), std::int64_t{position.depth}, position.engine});
  }
  sql.run_for_tuples(
      "INSERT INTO review_positions (subject, ply, record_id, score, ends_in, moves, notation, depth, "
      "engine) VALUES ",
      9, sql.or_update("subject, ply", {"ply"}), rows);
}

}  // namespace qiguan::computer
