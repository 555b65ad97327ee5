#include "server/app/node.hpp"

#include <spdlog/spdlog.h>

#include "server/base/random.hpp"

namespace qiguan::app {
namespace {

protocol::SiteOptions site_options_of(const Settings& settings) {
  return {settings.public_url,         settings.limits_enabled,
          settings.registration,       !settings.mail.smtp_url.empty(),
          !settings.qq.app_id.empty(), settings.requests};
}

}  // namespace

Node::Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
           store::Database::Opener open_database, const Settings& settings)
    : bus_(live, new_id(clock.now_ms())),
      membership_(loop, clock, live, bus_, settings.lease_ms),
      roster_(loop, live, membership_),
      words_(loop, clock, settings.words_file),
      presence_(roster_),
      online_(live),
      rooms_(loop, clock, live, bus_, membership_,
             {.policy = settings.rooms,
              .max_rooms = static_cast<std::size_t>(settings.max_rooms),
              .is_here = [this](const std::string& user_id) { return presence_.is_here(user_id); },
              .is_watched_here = [this](const std::string& room_id) { return gallery_.is_watched(room_id); },
              .on_seat_lost = [this](const rooms::Room& room,
                                     const std::string& user_id) { broadcaster_.see_off(room, user_id); }}),
      gallery_(loop, clock, live, bus_, membership_, roster_, rooms_, presence_),
      broadcaster_(rooms_, presence_, gallery_),
      courier_(loop, bus_, membership_, rooms_, presence_, online_, broadcaster_),
      archiver_(loop, clock, database, live),
      steward_(loop, clock, live, database, archiver_, membership_, rooms_),
      exile_(loop, clock, database, membership_, [this] { presence_.send_everyone_away(); }),
      replays_(database, live, archiver_),
      missed_battles_(loop, database, live, archiver_, replays_),
      library_(loop, clock, database, std::move(open_database), words_, settings.max_uploads),
      throttle_(live, settings.limits_enabled),
      directory_(loop, clock, database, live),
      logins_(loop, clock, database, directory_, throttle_, settings.token_ms, settings.guests_per_address),
      codes_(loop, clock, database, throttle_, settings.mail, settings.code_ms),
      passwords_(loop, clock, database, live, directory_, logins_, codes_, throttle_, settings.registration),
      qq_(loop, clock, live, logins_, words_,
          {settings.qq, settings.public_url + "/auth/qq", settings.registration}),
      profiles_(loop, clock, database, directory_,
                {.purge_every_ms = settings.purge_every_ms,
                 .token_ms = settings.token_ms,
                 .tokens_in_use = [this](Ms before) { return presence_.tokens_ending(before); },
                 .erase_belongings = library::erase_games_of}),
      room_ids_(loop, database),
      locks_(loop, clock, live, membership_),
      blocks_(presence_, online_, directory_),
      lobby_(loop, rooms_, locks_, room_ids_, gallery_, blocks_, throttle_),
      quick_join_(loop, rooms_, live, locks_, lobby_, blocks_),
      room_lists_(live, rooms_, gallery_),
      watch_ids_(live),
      seekers_(live, database, bus_, membership_, roster_, lobby_, presence_),
      speech_(clock, live, membership_),
      matches_(loop, clock, live, bus_, membership_, rooms_, lobby_, seekers_, quick_join_),
      upkeep_(loop, clock, bus_, membership_, directory_, rooms_, presence_, seekers_),
      invites_(clock, live, rooms_, lobby_, online_, settings.invite_ms),
      chat_(loop, clock, live, words_),
      moderation_(loop, clock, database, bus_, membership_, directory_, passwords_, lobby_, presence_,
                  online_),
      reports_(clock, database, chat_, throttle_),
      computer_(loop, clock, rooms_, lobby_, live, database, settings.computer),
      analyst_(loop, "the analyst of positions"),
      pages_(loop, clock),
      hall_{loop,      clock,        analyst_,    database,
            words_,    directory_,   logins_,     passwords_,
            qq_,       profiles_,    rooms_,      lobby_,
            presence_, gallery_,     online_,     seekers_,
            speech_,   invites_,     chat_,       moderation_,
            reports_,  archiver_,    replays_,    missed_battles_,
            library_,  broadcaster_, courier_,    site_options_of(settings),
            computer_, quick_join_,  room_lists_, watch_ids_,
            pages_},
      website_(hall_, protocol::ClientFiles(settings.web_dir)),
      metrics_feed_([this] { count_rooms(); }) {
  membership_.add_listener(*this);
  rooms_.add_follower(broadcaster_);
  rooms_.add_follower(gallery_);
  rooms_.add_follower(seekers_);
  rooms_.add_follower(upkeep_);
  rooms_.add_observer(archiver_);
  rooms_.add_observer(missed_battles_);
  rooms_.add_observer(courier_);
  rooms_.add_observer(matches_);
  rooms_.add_observer(computer_.opponents);
  gallery_.on_count_changed([this](const rooms::Room& room) { broadcaster_.send_watcher_count(room); });
  archiver_.on_rated([this](const store::BattleHead& battle) { courier_.send_ratings(battle); });
  matches_.on_found([this](const rooms::Room& room, const std::string& user_id) {
    courier_.send_seat(room, user_id, "match.found");
  });
  moderation_.on_guests_barred([this] {
    for (const std::string& room_id : gallery_.watched_rooms()) broadcaster_.remove_guest_watchers(room_id);
  });
}

Task<> Node::start() {
  co_await room_ids_.restock();
  co_await moderation_.load_rules();
  co_await library_.start();
  co_await membership_.join();
  co_await steward_.start();
}

Task<> Node::leave() {
  try {
    co_await membership_.leave();
  } catch (const Unavailable& error) {
    spdlog::warn("The rooms were not handed over, and go on when the lease has lapsed. {}", error.what());
  }
}

Task<> Node::finish() {
  try {
    co_await archiver_.flush();
  } catch (const Unavailable& error) {
    spdlog::warn("The archive will catch up from the live store. {}", error.what());
  }
}

// The backlog is the whole cluster's, so one node reports it.
void Node::on_census(const store::Census& census) {
  metrics().now.archive_backlog =
      membership_.leader() == bus_.node() ? static_cast<std::int64_t>(census.backlog) : 0;
}

void Node::count_rooms() {
  auto& levels = metrics().now.rooms;
  std::vector<std::int64_t> counts(levels.size());
  rooms_.owned().for_each([&](const rooms::Room& room) { ++counts[static_cast<std::size_t>(room.status)]; });
  std::ranges::copy(counts, levels.begin());
}

}  // namespace qiguan::app
