#pragma once

#include "server/app/settings.hpp"
#include "server/cluster/isolation_detector.hpp"
#include "server/cluster/locks.hpp"
#include "server/cluster/recovery_audit.hpp"
#include "server/delivery/services.hpp"
#include "server/rpc/page_coalescer.hpp"
#include "server/rpc/registry.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::app {

// What a node has whatever its features. Only app/ sees it whole: a feature is handed the parts that it
// needs.
struct Core {
  Core(Loop& event_loop, Clock& time, store::LiveStore& live_store, store::Database& sql_database,
       const Settings& settings);

  Loop& loop;
  Clock& clock;
  store::LiveStore& live;
  store::Database& database;
  words::WordList words;
  Worker analyst;  // for rules work whose size the client chooses

  cluster::Bus bus;
  cluster::Membership membership;
  cluster::Roster roster;
  cluster::Locks locks;
  cluster::SharedRooms rooms;
  archive::Archiver archiver;
  cluster::RoomAdopter adopter;
  cluster::RecoveryAudit recovery_audit;
  cluster::IsolationDetector isolation_detector;

  delivery::Presence presence;
  delivery::Online online;
  delivery::Watchers watchers;
  delivery::UserNotifier notifier;
  delivery::Channels channels;
  delivery::Services delivery{presence, online, watchers, notifier, channels};

  rpc::ChatRateLimiter chat_rate;
  rpc::PageCoalescer pages;
  rpc::AccountHooks account_hooks;
  rpc::Router router;
  rpc::Session::Context sessions;
  rpc::ClientFiles client;
  rpc::Website website;
  rpc::Registry registry;
};

}  // namespace qiguan::app
