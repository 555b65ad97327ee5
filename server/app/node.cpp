#include "server/app/node.hpp"

#include <spdlog/spdlog.h>

#include "server/archive/recovery.hpp"

namespace qiguan::app {
namespace {

protocol::SiteOptions site_options_of(const Settings& settings) {
  return {settings.public_url, settings.limits_enabled, settings.registration,
          !settings.mail.smtp_url.empty(), !settings.qq.app_id.empty()};
}

}  // namespace

Node::Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
           store::Database::Opener open_database, const Settings& settings, std::int64_t number,
           std::function<void()> on_superseded)
    : clock_(clock),
      live_(live),
      database_(database),
      number_(number),
      words_(loop, clock, settings.words_file),
      gallery_(clock),
      rooms_(loop, clock, live,
             {.policy = settings.rooms,
              .node = number,
              .max_rooms = static_cast<std::size_t>(settings.max_rooms),
              .pulse_ms = settings.lease_ms / 3,
              .is_online = [this](const std::string& user_id) { return presence_.is_online(user_id); },
              .on_superseded = std::move(on_superseded)}),
      broadcaster_(rooms_, presence_, gallery_),
      archiver_(loop, clock, database, live),
      replays_(database, live, archiver_),
      library_(loop, clock, database, std::move(open_database)),
      throttle_(live, settings.limits_enabled),
      directory_(loop, clock, database, live),
      logins_(loop, clock, database, directory_, throttle_, settings.token_ms),
      codes_(loop, clock, database, throttle_, settings.mail, settings.code_ms),
      passwords_(loop, clock, database, directory_, logins_, codes_, throttle_, settings.registration),
      qq_(loop, clock, live, logins_, words_,
          {settings.qq, settings.public_url + "/auth/qq", settings.registration}),
      profiles_(loop, clock, database, directory_,
                {.purge_every_ms = settings.purge_every_ms,
                 .token_ms = settings.token_ms,
                 .tokens_in_use = [this](Ms before) { return presence_.tokens_ending(before); },
                 .erase_belongings = library::erase_games_of}),
      room_ids_(loop, database),
      lobby_(loop, clock, rooms_, live, room_ids_, presence_),
      matches_(loop, clock, database, rooms_, lobby_, presence_),
      invites_(clock, live, rooms_, lobby_, presence_, settings.invite_ms),
      chat_(loop, clock, live, words_),
      moderation_(clock, database, directory_, passwords_, lobby_, presence_),
      reports_(clock, database, chat_, throttle_),
      computer_(loop, clock, rooms_, lobby_, live, database, settings.computer),
      analyst_(loop, "the analyst of positions"),
      hall_{loop,      clock,      analyst_, database,  words_,       directory_,
            logins_,   passwords_, qq_,      profiles_, rooms_,       lobby_,
            presence_, gallery_,   matches_, invites_,  chat_,        moderation_,
            reports_,  archiver_,  replays_, library_,  broadcaster_, site_options_of(settings),
            computer_},
      website_(hall_, protocol::ClientFiles(settings.web_dir)) {
  rooms_.add_observer(broadcaster_);
  rooms_.add_observer(archiver_);
  rooms_.add_observer(matches_);
  rooms_.add_observer(computer_.opponents);
  rooms_.add_observer(*this);
  directory_.on_changed([this, &loop](const store::Account& account) {
    presence_.update(account);
    // Later, so that the connection which made the change can take its new token or log out first.
    post(loop, [this, &loop, user_id = account.user.id] { spawn(loop, follow_account(user_id)); });
  });
  gallery_.on_count_changed(
      [this, &loop](const std::string& room_id) { spawn(loop, announce_watchers(room_id)); });
  archiver_.on_rated(
      [this, &loop](const store::BattleHead& battle) { spawn(loop, announce_ratings(battle)); });
  matches_.on_found([this](const rooms::Room& room) { broadcaster_.send_seats(room, "match.found"); });
}

Task<> Node::start() {
  co_await live_.mark_alive(number_, clock_.now_ms());
  co_await room_ids_.restock();
  co_await moderation_.load_rules();
  co_await library_.start();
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

// A player must be able to come back while the database is down, even if the live store was wiped before.
void Node::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (!std::holds_alternative<rooms::Started>(event) && !std::holds_alternative<rooms::Resumed>(event))
    return;
  for (const auto& seat : room.seats) {
    if (const lobby::Visitor* visitor = seat ? presence_.find(seat->user.id) : nullptr)
      directory_.keep_copy(visitor->account);
  }
}

Task<> Node::follow_account(std::string user_id) {
  if (!presence_.enforce(user_id, clock_.now_ms())) {
    matches_.leave(user_id);  // a socket can take a while to close
    co_return;
  }
  const lobby::Visitor& visitor = *presence_.find(user_id);
  if (visitor.room_id.empty() || rooms_.is_paused()) co_return;
  rooms::Command update{"", rooms::UpdateUser{visitor.account.user}};
  co_await rooms_.submit(visitor.room_id, std::move(update));
}

Task<> Node::announce_ratings(store::BattleHead battle) {
  const rooms::RoomView room = co_await rooms_.find(battle.room_id);
  broadcaster_.send_ratings(room.get(), battle);
}

Task<> Node::announce_watchers(std::string room_id) {
  const rooms::RoomView room = co_await rooms_.find(std::move(room_id));
  if (room) broadcaster_.send_watcher_count(*room);
}

}  // namespace qiguan::app
