#include "server/features/replays/module.hpp"

#include "server/features/replays/battle_transfer.hpp"
#include "server/features/replays/shapes.hpp"

namespace qiguan::replays {

Module::Module(Loop& loop, const Clock& clock, store::LiveStore& live, store::Database& database,
               const rooms::Rooms& rooms, archive::Archiver& archiver, Worker& analyst,
               const rpc::ClientFiles& client, accounts::Directory& directory, moderation::AuditLog& audit,
               Ms purge_every_ms)
    : replays(database, live, archiver, directory),
      clock_(clock),
      database_(database),
      rooms_(rooms),
      analyst_(analyst),
      client_(client),
      audit_(audit),
      purge_every_ms_(purge_every_ms),
      missed_battles_(loop, database, live, archiver, replays) {}

void Module::install(Registry& registry) {
  install_routes(registry);
  install_pages(registry);
  registry.listen_on_owner(missed_battles_);
  registry.on_login(std::bind_front(&Module::add_missed_battle, this));
  registry.on_guest_merged(transfer_battles);
  registry.export_with_account({"battles",
                                {"b.id", "b.game", "b.rule", "b.player0_id", "b.player1_id", "b.plies",
                                 "b.result", "b.reason", "b.started_at", "b.ended_at"},
                                "FROM history h JOIN battles b ON b.id = h.battle_id WHERE h.user_id = ? "
                                "ORDER BY h.ended_at, h.battle_id"});
  registry.on_leader_every(purge_every_ms_, [this] { return purge(); });
}

Task<> Module::add_missed_battle(const Caller& caller, rpc::LoginKind kind, JsonWriter& reply) {
  if (kind != rpc::LoginKind::resumed) co_return;
  std::optional<archive::BattleHead> missed;
  if (!rooms_.is_paused()) missed = co_await missed_battles_.find(caller.user().id);
  reply.field("last_battle", rpc::object_or_null(missed, [&](const archive::BattleHead& battle) {
                write_listed_replay(reply, battle);
              }));
}

Task<> Module::purge() {
  constexpr std::size_t kBatch = 100;  // short transactions, since the archive waits for each
  const Ms ended_before = clock_.wall_ms() - purge_every_ms_;
  for (bool more = true; more;) {
    more = co_await database_.write(
        [&](store::Sql& sql) { return archive::erase_unplayed_bot_battles(sql, ended_before, kBatch); });
  }
}

}  // namespace qiguan::replays
