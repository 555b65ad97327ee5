#include "server/app/core.hpp"

#include "server/base/random.hpp"

namespace qiguan::app {

Core::Core(Loop& event_loop, Clock& time, store::LiveStore& live_store, store::Database& sql_database,
           const Settings& settings)
    : loop(event_loop),
      clock(time),
      live(live_store),
      database(sql_database),
      words(loop, clock, settings.words_file),
      analyst(loop, "the analyst of positions"),
      bus(live, new_id(clock.now_ms())),
      membership(loop, clock, live, bus, settings.lease_ms),
      roster(loop, live, membership),
      locks(loop, clock, live, membership),
      rooms(loop, clock, live, bus, membership,
            {.policy = settings.rooms,
             .max_rooms = static_cast<std::size_t>(settings.max_rooms),
             .is_here = [this](const std::string& user_id) { return presence.is_here(user_id); },
             .is_watched_here = [this](const std::string& room_id) { return watchers.is_watched(room_id); }}),
      archiver(loop, clock, database, live),
      adopter(loop, live, archiver, membership, rooms.owned()),
      recovery_audit(loop, clock, live, database, archiver, membership, rooms, adopter),
      isolation_detector(loop, clock, database, membership, [this] { presence.send_everyone_away(); }),
      presence(roster),
      online(live),
      watchers(loop, clock, live, bus, membership, roster, rooms, presence),
      notifier(loop, bus, membership, rooms, presence, online, watchers),
      channels(loop, live, bus, membership),
      chat_rate(clock, live, membership, settings.rpc.limits_enabled),
      pages(loop, clock),
      router(chat_rate, settings.rpc),
      sessions{loop, clock, router, rooms, presence, watchers, channels, settings.rpc},
      client(settings.web_dir),
      website(sessions, client),
      registry(loop, clock, membership, rooms, archiver, router, website, account_hooks) {
  rooms.listen_on_owner(archiver);
  rooms.listen_on_every_node(watchers);
}

}  // namespace qiguan::app
