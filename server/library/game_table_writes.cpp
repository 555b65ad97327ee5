#include <map>

#include "server/library/game_table.hpp"
#include "server/store/moderation_table.hpp"

namespace qiguan::library {
namespace {

// The row of library_state, locked, and the changes that will be noted with it.
class Ledger {
 public:
  explicit Ledger(store::Sql& sql) : sql_(sql) {
    store::Row row = sql.run("SELECT last_game_id, revision, games, bytes FROM library_state WHERE id = 1" +
                             sql.for_update())
                         .at(0);
    last_game_id_ = row.number();
    revision_ = row.number();
    used_ = {row.number(), row.number()};
  }

  const Quota& used() const { return used_; }

  GameId note_added(std::int64_t bytes) {
    used_ = {used_.games + 1, used_.bytes + bytes};
    note_changed(++last_game_id_);
    return static_cast<GameId>(last_game_id_);
  }
  void note_erased(std::int64_t id, std::int64_t bytes) {
    used_ = {used_.games - 1, used_.bytes - bytes};
    note_changed(id);
  }
  void note_changed(std::int64_t id) { changes_.insert(changes_.end(), {id, ++revision_}); }

  void save() {
    if (changes_.empty()) return;
    sql_.run_for_tuples("INSERT INTO library_changes (game_id, revision) VALUES ", 2,
                        sql_.or_update("game_id", {"revision"}), changes_);
    sql_.run("UPDATE library_state SET last_game_id = ?, revision = ?, games = ?, bytes = ? WHERE id = 1",
             {last_game_id_, revision_, used_.games, used_.bytes});
  }

 private:
  store::Sql& sql_;
  std::int64_t last_game_id_ = 0;
  std::int64_t revision_ = 0;
  Quota used_;
  store::Values changes_;
};

bool has_room(const Quota& used, std::int64_t bytes, const Quota& quota) {
  return used.games < quota.games && used.bytes + bytes <= quota.bytes;
}

Quota used_by(store::Sql& sql, const Contributor& by) {
  if (by.quota.games >= kLibraryQuota.games) return {};  // the library fills first
  store::Row row =
      sql.run("SELECT COUNT(*), CAST(SUM(bytes) AS SIGNED) FROM library_games WHERE owner_id = ?",
              {by.user_id})
          .at(0);
  return {row.number(), row.number()};
}

// By fingerprint. The contributor's own game goes before another's.
std::map<std::string, GameId> originals_of(store::Sql& sql, const Contributor& by,
                                           std::span<const Entry> entries) {
  store::Values fingerprints;
  for (const Entry& entry : entries) fingerprints.emplace_back(entry.fingerprint);
  std::map<std::string, GameId> originals;
  for (store::Row& row : sql.run_for_tuples(
           "SELECT fingerprint, id, owner_id, private FROM library_games WHERE fingerprint IN (", 1, ")",
           fingerprints)) {
    const std::string fingerprint = row.text();
    const auto id = static_cast<GameId>(row.number());
    if (row.text() == by.user_id) {
      originals[fingerprint] = id;
    } else if (row.number() == 0 && !by.is_private) {
      originals.try_emplace(fingerprint, id);
    }
  }
  return originals;
}

void insert_game(store::Values& values, GameId id, const Contributor& by, const Entry& entry, Ms now_ms) {
  const Summary& summary = entry.outline.summary;
  values.insert(
      values.end(),
      {std::int64_t{id}, by.user_id, std::int64_t{by.is_private}, now_ms, summary.game, summary.players[0],
       summary.players[1], summary.title, summary.event, summary.date, std::string(name_of(summary.result)),
       static_cast<std::int64_t>(summary.plies), entry.fingerprint, std::ssize(entry.text),
       entry.outline.start, entry.outline.main_line, entry.text});
}

}  // namespace

std::vector<Addition> add_games(store::Sql& sql, const Contributor& by, std::span<const Entry> entries,
                                Ms now_ms) {
  Ledger ledger(sql);
  if (!by.user_id.empty() && sql.run("SELECT 1 FROM accounts WHERE user_id = ?", {by.user_id}).empty())
    throw Refusal(Code::unauthenticated, "That user has been deleted.");
  Quota used = used_by(sql, by);
  std::map<std::string, GameId> originals = originals_of(sql, by, entries);

  std::vector<Addition> additions;
  store::Values values;
  for (const Entry& entry : entries) {
    const std::int64_t bytes = std::ssize(entry.text);
    if (const auto original = originals.find(entry.fingerprint); original != originals.end()) {
      additions.push_back({Addition::Fate::duplicate, original->second});
    } else if (!has_room(ledger.used(), bytes, kLibraryQuota)) {
      additions.push_back({Addition::Fate::library_full});
    } else if (!has_room(used, bytes, by.quota)) {
      additions.push_back({Addition::Fate::owner_full});
    } else {
      const GameId id = originals[entry.fingerprint] = ledger.note_added(bytes);
      used = {used.games + 1, used.bytes + bytes};
      insert_game(values, id, by, entry, now_ms);
      additions.push_back({Addition::Fate::added, id});
    }
  }
  constexpr std::size_t kColumns = 17;
  sql.run_for_tuples(
      "INSERT INTO library_games (id, owner_id, private, added_at, game, player0, player1, title, event, "
      "played_on, result, plies, fingerprint, bytes, start_fen, main_line, record) VALUES ",
      kColumns, "", values);
  ledger.save();
  return additions;
}

bool claim_seeding(store::Sql& sql) {
  if (sql.run("SELECT seeded FROM library_state WHERE id = 1" + sql.for_update()).at(0).number() != 0)
    return false;
  sql.run("UPDATE library_state SET seeded = 1 WHERE id = 1");
  return true;
}

void set_game_private(store::Sql& sql, GameId id, const std::string& user_id, bool is_private) {
  Ledger ledger(sql);
  const Summary summary = load_game(sql, id, user_id).summary;
  if (summary.owner_id != user_id) throw Refusal(Code::forbidden, "Only its owner may change a game.");
  if (summary.is_private == is_private) return;
  if (!is_private && !sql.run("SELECT 1 FROM library_games a JOIN library_games b ON b.fingerprint = "
                              "a.fingerprint WHERE a.id = ? AND b.private = 0",
                              {std::int64_t{id}})
                          .empty()) {
    throw Refusal(Code::conflict, "That game is public in the library already.", "duplicate");
  }
  sql.run("UPDATE library_games SET private = ? WHERE id = ?", {std::int64_t{is_private}, std::int64_t{id}});
  ledger.note_changed(id);
  ledger.save();
}

void erase_game(store::Sql& sql, GameId id, const std::string& user_id, bool is_admin, Ms now_ms) {
  Ledger ledger(sql);
  const StoredGame game = load_game(sql, id, user_id);
  if (game.summary.owner_id != user_id && !is_admin)
    throw Refusal(Code::forbidden, "Only its owner or an admin may delete a game.");
  if (game.summary.owner_id != user_id)
    add_audit_entry(sql, store::AuditEntry{{user_id}, "library.delete", std::to_string(id), "", now_ms});
  sql.run("DELETE FROM library_games WHERE id = ?", {std::int64_t{id}});
  ledger.note_erased(id, std::ssize(game.text));
  ledger.save();
}

void erase_games_of(store::Sql& sql, const std::string& user_id) {
  Ledger ledger(sql);
  // A locking read, since the caller's transaction may have a snapshot from before the ledger was locked.
  for (store::Row& row :
       sql.run("SELECT id, bytes FROM library_games WHERE owner_id = ?" + sql.for_update(), {user_id})) {
    const std::int64_t id = row.number();
    ledger.note_erased(id, row.number());
  }
  sql.run("DELETE FROM library_games WHERE owner_id = ?", {user_id});
  ledger.save();
}

}  // namespace qiguan::library
