#include "server/store/node_table.hpp"

namespace qiguan::store {

void note_expulsion(Sql& sql, const std::string& node, Ms now_ms) {
  sql.run("DELETE FROM expelled_nodes WHERE expelled_at < ?", {now_ms - kDayMs});
  sql.run("REPLACE INTO expelled_nodes (node, expelled_at) VALUES (?, ?)", {node, now_ms});
}

bool was_expelled(Sql& sql, const std::string& node) {
  return !sql.run("SELECT 1 FROM expelled_nodes WHERE node = ?", {node}).empty();
}

}  // namespace qiguan::store
