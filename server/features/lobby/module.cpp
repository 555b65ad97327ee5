#include "server/features/lobby/module.hpp"

#include "server/features/lobby/feed_lists.hpp"

namespace qiguan::lobby {
namespace {

Task<> leave_queue(Seekers& seekers, std::string user_id) {
  seekers.drop(user_id);
  co_return;
}

}  // namespace

Module::Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, cluster::Bus& bus,
               const cluster::Membership& membership, cluster::Roster& roster, cluster::Locks& locks,
               rooms::Rooms& rooms, delivery::Services& delivery, rpc::PageCoalescer& pages,
               rpc::ChatRateLimiter& rate, play::Module& play, Ms invite_ms)
    : presence_(delivery.presence),
      pages_(pages),
      play_(play),
      quick_join_(loop, rooms, live, locks, play.seating, play.blocks),
      seekers_(live, database, bus, membership, roster, play.seating, delivery.presence),
      matches_(loop, clock, live, bus, membership, rooms, play.seating, seekers_, quick_join_),
      invites(clock, live, rooms, play.seating, delivery.online, delivery.notifier, rate, invite_ms),
      online_list(rooms, delivery.online, seekers_),
      rooms_feed_(loop, clock, delivery.channels, "lobby.rooms",
                  [this] { return read_rooms_feed(play_, seekers_); }),
      people_feed_(loop, clock, delivery.channels, "lobby.people",
                   [this] { return read_people_feed(online_list); }) {}

void Module::install(Registry& registry) {
  install_routes(registry);
  registry.listen_on_owner(matches_);
  registry.listen_on_every_node(seekers_);
  registry.on_account_changed([this](const Account& account) { seekers_.update(account); });
  registry.before_account_erased(std::bind_front(leave_queue, std::ref(seekers_)));
  presence_.on_offline([this](const std::string& user_id) { seekers_.drop(user_id); });
  matches_.on_found([this](const rooms::Room& room, const std::string& user_id) {
    play_.player_nodes.send_room(room, user_id, "match.found");
  });
}

}  // namespace qiguan::lobby
