#pragma once

#include "server/features/computer/advisor.hpp"
#include "server/features/computer/battle_guard.hpp"
#include "server/features/computer/bot_seating.hpp"
#include "server/features/computer/duels.hpp"
#include "server/features/computer/opponents.hpp"
#include "server/features/computer/reviews.hpp"
#include "server/features/computer/subjects.hpp"
#include "server/features/play/module.hpp"

namespace qiguan::computer {

// All that a node does with an engine: bots in rooms, hints, analysis and reviews.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, rooms::Rooms& rooms,
         const delivery::Presence& presence, Worker& analyst, play::Module& play, replays::Replays& replays,
         const rpc::Options& site, const Options& options)
      : site_(site),
        rooms_(rooms),
        broadcaster_(play.broadcaster),
        pool_(loop, clock, options),
        opponents_(loop, clock, rooms, pool_, options,
                   std::bind_front(address_of, std::cref(presence), std::cref(site))),
        seating_(rooms, play.seating, pool_),
        duels_(loop, rooms, play.seating, live, pool_, static_cast<std::size_t>(options.duels)),
        guard_(loop, live, rooms, presence, analyst),
        advisor_(rooms, pool_),
        subjects_(database, analyst, replays),
        reviews_(loop, clock, database, live, pool_, options.review_ms) {}

  void install(Registry& registry) {
    install_routes(registry);
    registry.listen_on_owner(opponents_);
    registry.listen_on_every_node(guard_);
    registry.on_login(
        [this](const Caller& caller, rpc::LoginKind, JsonWriter&) { return note_login(caller); });
  }

  Advisor& advisor() { return advisor_; }
  BattleGuard& guard() { return guard_; }
  Subjects& subjects() { return subjects_; }

 private:
  static std::string address_of(const delivery::Presence& presence, const rpc::Options& site,
                                const std::string& user_id) {
    const delivery::OnlineUser* user = presence.find(user_id);
    return user && site.limits_enabled ? user->links.front().address : "";
  }

  void install_routes(Registry& registry);
  Task<> note_login(const Caller& caller) {
    guard_.on_login(caller.user(), caller.address());
    co_return;
  }

  const rpc::Options& site_;
  rooms::Rooms& rooms_;
  const play::Broadcaster& broadcaster_;
  SearchPool pool_;
  Opponents opponents_;
  BotSeating seating_;
  Duels duels_;
  BattleGuard guard_;
  Advisor advisor_;
  Subjects subjects_;
  Reviews reviews_;
};

// From one of `battle_id`, `code` and `record_id`.
Subjects::Source read_source(const Fields& fields);

}  // namespace qiguan::computer
