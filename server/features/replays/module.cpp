#include "server/features/replays/module.hpp"

#include "server/features/replays/battle_transfer.hpp"
#include "server/features/replays/shapes.hpp"

namespace qiguan::replays {

Module::Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
               cluster::Membership& membership, const rooms::Rooms& rooms, archive::Archiver& archiver,
               Worker& analyst, const rpc::ClientFiles& client, accounts::Directory& directory,
               moderation::AuditLog& audit, const Options& options, Ms purge_every_ms)
    : replays(database, live, archiver, directory),
      rooms_(rooms),
      analyst_(analyst),
      client_(client),
      audit_(audit),
      missed_battles_(loop, database, live, archiver, replays),
      upkeep_(clock, database, membership, options, purge_every_ms) {}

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
  upkeep_.install(registry);
}

Task<> Module::add_missed_battle(const Caller& caller, rpc::LoginKind kind, JsonWriter& reply) {
  if (kind != rpc::LoginKind::resumed) co_return;
  std::optional<archive::BattleHead> missed;
  if (!rooms_.is_paused()) missed = co_await missed_battles_.find(caller.user().id);
  reply.field("last_battle", rpc::object_or_null(missed, [&](const archive::BattleHead& battle) {
                write_listed_replay(reply, battle);
              }));
}

}  // namespace qiguan::replays
