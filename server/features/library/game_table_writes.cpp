#include <map>

#include <fmt/core.h>

#include "server/features/library/game_table.hpp"
#include "server/features/library/ledger.hpp"
#include "server/features/library/saved_battles.hpp"
#include "server/features/moderation/audit_table.hpp"

namespace qiguan::library {
namespace {

bool has_room(const Quota& used, std::int64_t bytes, const Quota& quota) {
  return used.games < quota.games && used.bytes + bytes <= quota.bytes;
}

Addition::Fate fate_of_new_game(std::int64_t bytes, const Contributor& by, const Quota& own,
                                const Quota& all) {
  using enum Addition::Fate;
  if (by.may_fill_library()) return has_room(all, bytes, kLibraryQuota) ? added : library_full;
  if (!has_room(all, bytes, kRoomForUsers)) return library_full;
  if (!has_room(own, bytes, by.quota)) return owner_full;
  return has_room(all, bytes, kRoomForAccounts) || has_room(own, bytes, kGuestQuota) ? added
                                                                                     : library_crowded;
}

Quota used_by(store::Sql& sql, const Contributor& by) {
  if (by.may_fill_library()) return {};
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

void require_owner(const Summary& summary, const std::string& user_id) {
  if (summary.owner_id != user_id) throw Refusal(Code::forbidden, "Only its owner may change a game.");
}

std::size_t erase_owned(store::Sql& sql, const std::string& user_id, bool only_private) {
  const std::string games =
      std::string(" FROM library_games WHERE owner_id = ?") + (only_private ? " AND private = 1" : "");
  Ledger ledger(sql);
  // A locking read, since the caller's transaction may have a snapshot from before the ledger was locked.
  std::vector<store::Row> rows = sql.run("SELECT id, bytes" + games + sql.for_update(), {user_id});
  for (store::Row& row : rows) {
    const std::int64_t id = row.number();
    ledger.note_erased(id, row.number());
  }
  sql.run("DELETE" + games, {user_id});
  ledger.save();
  return rows.size();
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
    } else if (const auto fate = fate_of_new_game(bytes, by, used, ledger.used());
               fate != Addition::Fate::added) {
      additions.push_back({fate});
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
  const Summary summary = load_summary(sql, id, user_id);
  require_owner(summary, user_id);
  if (summary.is_private == is_private) return;
  if (!is_private && public_duplicate(sql, id))
    throw Refusal(Code::conflict, "That game is public in the library already.", "duplicate");
  sql.run("UPDATE library_games SET private = ? WHERE id = ?", {std::int64_t{is_private}, std::int64_t{id}});
  ledger.note_changed(id);
  ledger.save();
  if (const auto battle_id = battle_of_game(sql, id)) set_consent(sql, *battle_id, user_id, !is_private);
}

void rename_game(store::Sql& sql, GameId id, const std::string& user_id, const std::string& title,
                 bool may_publish) {
  Ledger ledger(sql);
  const StoredGame game = load_game(sql, id, user_id);
  require_owner(game.summary, user_id);
  if (!game.summary.is_private && !may_publish) throw may_not_publish();
  records::Record record = record_in(game.text);
  record.set_tag("Title", title);
  const Entry entry = entry_of(record);
  const Summary& renamed = entry.outline.summary;
  sql.run("UPDATE library_games SET title = ?, bytes = ?, record = ? WHERE id = ?",
          {renamed.title, renamed.bytes, entry.text, std::int64_t{id}});
  ledger.note_changed(id, renamed.bytes - game.summary.bytes);
  ledger.save();
}

void erase_game(store::Sql& sql, GameId id, const std::string& user_id, bool is_admin, Ms now_ms) {
  Ledger ledger(sql);
  const Summary summary = load_summary(sql, id, user_id);
  if (summary.owner_id != user_id && !is_admin)
    throw Refusal(Code::forbidden, "Only its owner or an admin may delete a game.");
  if (summary.owner_id != user_id)
    moderation::add_audit_entry(
        sql, moderation::AuditEntry{{{user_id}}, "library.delete", std::to_string(id), "", now_ms});
  sql.run("DELETE FROM library_games WHERE id = ?", {std::int64_t{id}});
  ledger.note_erased(id, summary.bytes);
  ledger.save();
}

void erase_games_of(store::Sql& sql, const std::string& user_id) {
  erase_owned(sql, user_id, false);
}

std::size_t clear_games(store::Sql& sql, const Clearance& clearance, Ms now_ms) {
  const std::size_t count = erase_owned(sql, clearance.owner_id, clearance.only_private);
  if (count == 0) return 0;
  const std::string note = fmt::format("{} {}games{}{}", count, clearance.only_private ? "private " : "",
                                       clearance.reason.empty() ? "" : ": ", clearance.reason);
  moderation::add_audit_entry(
      sql, moderation::AuditEntry{
               {{clearance.admin_id}}, "admin.clear_library", clearance.owner_id, note, now_ms});
  return count;
}

Refusal may_not_publish() {
  return {Code::muted, "You are muted on this site for now, and may keep games only as private.", "site"};
}

}  // namespace qiguan::library
