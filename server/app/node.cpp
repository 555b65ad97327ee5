#include "server/app/node.hpp"

#include <spdlog/spdlog.h>

#include "server/archive/recovery.hpp"

namespace qiguan::app {

Node::Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
           const Settings& settings, std::int64_t number, std::function<void()> on_superseded)
    : clock_(clock),
      live_(live),
      database_(database),
      number_(number),
      gallery_(clock),
      rooms_(loop, clock, live,
             {.policy = settings.rooms,
              .node = number,
              .max_rooms = static_cast<std::size_t>(settings.max_rooms),
              .pulse_ms = settings.lease_ms / 3,
              .is_online = [this](const std::string& user_id) { return presence_.is_online(user_id); },
              .on_superseded = std::move(on_superseded)}),
      broadcaster_(clock, rooms_.policy(), presence_, gallery_),
      archiver_(loop, clock, database, live),
      replays_(database, live, archiver_),
      accounts_(loop, clock, database, live),
      room_ids_(loop, database),
      lobby_(loop, clock, rooms_, live, room_ids_),
      analyst_(loop, "the analyst of positions"),
      hall_{loop,
            clock,
            analyst_,
            accounts_,
            rooms_,
            lobby_,
            presence_,
            gallery_,
            replays_,
            broadcaster_,
            settings.public_url,
            settings.limits_enabled},
      website_(hall_, database, protocol::ClientFiles(settings.web_dir)) {
  rooms_.add_observer(broadcaster_);
  rooms_.add_observer(archiver_);
  gallery_.on_count_changed(
      [this, &loop](const std::string& room_id) { spawn(loop, announce_watchers(room_id)); });
}

Task<> Node::start() {
  co_await live_.mark_alive(number_, clock_.now_ms());
  co_await room_ids_.restock();
  auto recovered = co_await archive::recover_rooms(live_, database_, archiver_, number_, clock_.now_ms());
  if (!recovered.empty()) spdlog::info("Taking up {} rooms from the last run.", recovered.size());
  co_await rooms_.start(std::move(recovered));
}

Task<> Node::stop() {
  try {
    co_await rooms_.stop();
  } catch (const Unavailable& error) {
    spdlog::warn("The moment of stopping was not stored. {}", error.what());
  }
  co_await archiver_.flush();
}

Task<> Node::announce_watchers(std::string room_id) {
  const rooms::RoomView room = co_await rooms_.find(std::move(room_id));
  if (room) broadcaster_.send_watcher_count(*room);
}

}  // namespace qiguan::app
