#include "server/features/library/ledger.hpp"

namespace qiguan::library {

Ledger::Ledger(store::Sql& sql) : sql_(sql) {
  store::Row row = sql.run("SELECT last_game_id, revision, games, bytes FROM library_state WHERE id = 1" +
                           sql.for_update())
                       .at(0);
  last_game_id_ = row.number();
  revision_ = row.number();
  used_ = {row.number(), row.number()};
}

GameId Ledger::note_added(std::int64_t bytes) {
  ++used_.games;
  note_changed(++last_game_id_, bytes);
  return static_cast<GameId>(last_game_id_);
}

void Ledger::note_erased(std::int64_t id, std::int64_t bytes) {
  --used_.games;
  note_changed(id, -bytes);
}

void Ledger::note_changed(std::int64_t id, std::int64_t added_bytes) {
  used_.bytes += added_bytes;
  changes_.insert(changes_.end(), {id, ++revision_});
}

void Ledger::save() {
  if (changes_.empty()) return;
  sql_.run_for_tuples("INSERT INTO library_changes (game_id, revision) VALUES ", 2,
                      sql_.or_update("game_id", {"revision"}), changes_);
  sql_.run("UPDATE library_state SET last_game_id = ?, revision = ?, games = ?, bytes = ? WHERE id = 1",
           {last_game_id_, revision_, used_.games, used_.bytes});
}

}  // namespace qiguan::library
