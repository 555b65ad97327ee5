#include "server/app/modules.hpp"

#include "server/features/accounts/module.hpp"
#include "server/features/api/module.hpp"
#include "server/features/chat/module.hpp"
#include "server/features/clubs/module.hpp"
#include "server/features/computer/module.hpp"
#include "server/features/fair_play/module.hpp"
#include "server/features/friends/module.hpp"
#include "server/features/library/module.hpp"
#include "server/features/lobby/module.hpp"
#include "server/features/moderation/module.hpp"
#include "server/features/play/module.hpp"
#include "server/features/privacy/module.hpp"
#include "server/features/puzzles/module.hpp"
#include "server/features/ratings/module.hpp"
#include "server/features/replays/module.hpp"
#include "server/features/site/module.hpp"
#include "server/features/studies/module.hpp"
#include "server/features/tournaments/module.hpp"
#include "server/features/watch/module.hpp"

namespace qiguan::app {

template <class Module, class... Needs>
Module& Modules::add(Needs&&... needs) {
  const auto made = std::make_shared<Module>(std::forward<Needs>(needs)...);
  modules_.push_back(made);
  made->install(registry_);
  return *made;
}

Modules::Modules(Core& core, store::Database::Opener open_database, const Settings& settings)
    : registry_(core.registry), backups_(core.loop, core.clock, settings) {
  Loop& loop = core.loop;
  Clock& clock = core.clock;
  store::LiveStore& live = core.live;
  store::Database& database = core.database;
  rooms::Rooms& rooms = core.rooms;

  auto& accounts =
      add<accounts::Module>(loop, clock, live, database, core.bus, core.membership, rooms, core.archiver,
                            core.presence, core.words, core.account_hooks, settings.rpc, settings.accounts);
  // The first to settle a battle.
  add<ratings::Module>(clock, database, core.membership, core.archiver, core.delivery, settings.rpc);
  auto& play = add<play::Module>(loop, clock, live, database, core.bus, core.locks, rooms, core.delivery,
                                 core.analyst, accounts, settings.rpc.limits_enabled);
  auto& lobby =
      add<lobby::Module>(loop, clock, live, database, core.bus, core.membership, core.roster, core.locks,
                         rooms, core.delivery, core.pages, core.chat_rate, play, settings.invite_ms);
  add<friends::Module>(database, core.online, lobby);
  auto& chat = add<chat::Module>(loop, clock, live, core.bus, rooms, core.delivery, core.chat_rate,
                                 core.words, accounts, play);
  auto& moderation = add<moderation::Module>(loop, clock, database, core.bus, core.membership, rooms,
                                             core.delivery, accounts, play, chat);
  auto& clubs = add<clubs::Module>(clock, database, core.membership, rooms, core.archiver, core.delivery,
                                   core.pages, core.words, accounts, play, moderation.audit,
                                   settings.accounts.registration, settings.rpc.limits_enabled);
  add<watch::Module>(rooms, core.delivery, core.pages, accounts, play, moderation);
  auto& replays = add<replays::Module>(loop, clock, live, database, core.membership, rooms, core.archiver,
                                       core.analyst, core.client, accounts.directory, moderation.audit,
                                       settings.archive, settings.accounts.purge_every_ms);
  add<tournaments::Module>(loop, clock, live, database, core.membership, rooms, core.archiver, core.delivery,
                           core.pages, core.analyst, core.words, accounts, play);
  auto& library =
      add<library::Module>(loop, clock, database, std::move(open_database), core.analyst, core.words,
                           accounts.directory, replays.replays, core.membership, settings.library);
  add<studies::Module>(loop, clock, live, database, core.bus, core.delivery, core.chat_rate, core.analyst,
                       core.words, accounts, chat.chat, replays.replays, library);
  auto& computer = add<computer::Module>(loop, clock, live, database, rooms, core.presence, core.analyst,
                                         play, replays.replays, settings.rpc, settings.computer);
  add<puzzles::Module>(loop, clock, database, core.words, library, computer, clubs);
  add<fair_play::Module>(loop, clock, database, core.archiver, core.notifier, moderation.audit);
  add<site::Module>(
      clock, live, database, rooms, core.watchers, core.client, accounts, moderation.audit,
      [this] { return backups_.storage(); }, settings.accounts, settings.site);
  add<privacy::Module>(loop, clock, database, core.archiver, core.account_hooks, chat.chat, moderation.audit,
                       settings.keep_activity_ms, settings.accounts.purge_every_ms);
  add<api::Module>(database, core.sessions, accounts);

  play.install_last(registry_);
}

Modules::~Modules() {
  while (!modules_.empty()) modules_.pop_back();  // each before those that it uses
}

}  // namespace qiguan::app
