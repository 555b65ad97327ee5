#pragma once

#include "common/records/write.hpp"
#include "server/features/moderation/audit_log.hpp"
#include "server/features/replays/missed_battles.hpp"
#include "server/features/replays/upkeep.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::replays {

// Ended battles: a user's history, replays, share links and downloads.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
         cluster::Membership& membership, const rooms::Rooms& rooms, archive::Archiver& archiver,
         Worker& analyst, const rpc::ClientFiles& client, accounts::Directory& directory,
         moderation::AuditLog& audit, const Options& options, Ms purge_every_ms);

  void install(Registry& registry);

  Replays replays;

 private:
  void install_routes(Registry& registry);
  void install_pages(Registry& registry);
  Task<> add_missed_battle(const Caller& caller, rpc::LoginKind kind, JsonWriter& reply);

  const rooms::Rooms& rooms_;
  Worker& analyst_;
  const rpc::ClientFiles& client_;
  moderation::AuditLog& audit_;
  MissedBattles missed_battles_;
  Upkeep upkeep_;
};

// From `format?`.
std::optional<records::Format> read_format(const Fields& fields);

}  // namespace qiguan::replays
