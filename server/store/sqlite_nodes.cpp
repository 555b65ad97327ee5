#include "server/store/sqlite_nodes.hpp"

#include "server/base/random.hpp"

namespace qiguan::store {

std::string generation_of(Sql& sql, const std::string& node) {
  return only_text(sql.run("SELECT generation FROM nodes WHERE node = ?", {node})).value_or("");
}

std::string current_generation(Sql& sql) {
  return only_text(sql.run("SELECT id FROM generation")).value_or("");
}

bool is_current_member(Sql& sql, const std::string& node) {
  return !sql.run("SELECT 1 FROM nodes JOIN generation g ON g.id = nodes.generation WHERE node = ?", {node})
              .empty();
}

ClusterStatus renew_node(Sql& sql, const Heartbeat& beat, Ms store_now) {
  ClusterStatus status{.generation = current_generation(sql)};
  const std::int64_t beats =
      sql.run("SELECT MAX(beats) FROM nodes WHERE node = ?", {beat.node}).at(0).number();
  const bool forgot_a_beat = status.generation == beat.generation && beats > 0 && beats < beat.beats;
  if (status.generation.empty() || forgot_a_beat) {
    status.generation = random_word(12);
    sql.run("DELETE FROM generation");
    sql.run("INSERT INTO generation (id, age_ms, seen_at) VALUES (?, 0, ?)", {status.generation, store_now});
  }
  sql.run(
      "UPDATE generation SET age_ms = age_ms + IIF(?1 - seen_at BETWEEN 0 AND ?2, ?1 - seen_at, 0), seen_at "
      "= ?1",
      {store_now, beat.longest_gap_ms()});
  status.renewed = status.generation == beat.generation && (beats > 0 || beat.joins);
  if (status.renewed) {
    sql.run(
        "REPLACE INTO nodes (node, generation, beats, alive_at, lease_ms, clock_lead_ms) VALUES (?, ?, ?, ?, "
        "?, ?)",
        {beat.node, status.generation, beats + 1, beat.alive_at, beat.lease_ms, beat.now - store_now});
    sql.run("REPLACE INTO capabilities (node, names) VALUES (?, ?)", {beat.node, beat.capabilities});
  }
  Row counts =
      sql.run(
             "SELECT age_ms, (SELECT COUNT(*) FROM rooms WHERE owner IS NULL AND generation = g.id), "
             "(SELECT COUNT(*) FROM rooms WHERE owner IS NULL AND generation <> g.id), "
             "(SELECT COUNT(*) FROM backlog) FROM generation g")
          .at(0);
  status.generation_age_ms = counts.number();
  for (std::size_t* count : {&status.sound_orphans, &status.doubtful_orphans, &status.backlog})
    *count = static_cast<std::size_t>(counts.number());
  for (Row& row : sql.run("SELECT node, beats, lease_ms, clock_lead_ms, generation, COALESCE(names, '') "
                          "FROM nodes LEFT JOIN capabilities USING (node)"))
    status.members.push_back({row.text(), row.number(), row.number(), row.number(),
                              row.text() == status.generation, false, row.text()});
  return status;
}

void expel_node(Sql& sql, const std::string& node, std::int64_t beats) {
  auto gone = sql.run("DELETE FROM nodes WHERE node = ? AND beats <= ? RETURNING alive_at", {node, beats});
  if (gone.empty()) return;
  sql.run("UPDATE rooms SET owner = NULL, alive_at = COALESCE(alive_at, ?) WHERE owner = ?",
          {gone[0].number(), node});
  sql.run("DELETE FROM roster WHERE node = ?", {node});
  sql.run("DELETE FROM capabilities WHERE node = ?", {node});
}

}  // namespace qiguan::store
