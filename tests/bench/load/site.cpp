#include "tests/bench/load/site.hpp"

#include <algorithm>
#include <utility>

namespace qiguan::load {
namespace {

constexpr Us kListTournamentsEveryUs = 60 * kSecond;
constexpr const char* kRoomsFeed = R"("feed":"rooms")";
constexpr const char* kFewTournaments = R"("limit":3)";

std::string naming_room(std::string_view room_id) {
  return R"("room_id":")" + std::string(room_id) + '"';
}

void show_lobby(Client& page, const Action& following) {
  page.ask("site.get", {});
  page.ask("tournament.list", kFewTournaments);
  page.ask("puzzle.daily", R"("game":"xiangqi")");
  page.ask("lobby.follow", kRoomsFeed, [following](const Message& reply) {
    reply.require(!reply.inside("battles").list("ids").empty(), "the lobby shows no battle");
    if (following) following();
  });
}

}  // namespace

void Site::add_idler(Us quiet_us, Action entered) {
  Client& idler = idlers_.emplace_back(target_, idlers_.size());
  idler.enter(std::move(entered));
  idler.ping_when_quiet(quiet_us);
}

void Site::add_visitor(Us quiet_us, const Action& following) {
  Visitor& visitor = visitors_.emplace_back(target_, visitors_.size());
  visitor.on_resumed = [this, &visitor](const Message&) {
    visitor.ask("account.get", {});
    visitor.ask("invite.list", {});
    return_to_lobby(visitor);
  };
  visitor.enter([this, &visitor, following] { return_to_lobby(visitor, following); });
  visitor.ping_when_quiet(quiet_us);
  keep_listing_tournaments(visitor, now_us() + target_.loop.random_below(kListTournamentsEveryUs));
}

void Site::return_to_lobby(Visitor& visitor, const Action& following) {
  show_lobby(visitor, [&visitor, following] {
    visitor.in_lobby = true;
    if (following) following();
  });
}

void Site::keep_listing_tournaments(Visitor& visitor, Us at) {
  target_.loop.at(at, [this, &visitor, at] {
    if (visitor.in_lobby) visitor.ask("tournament.list", kFewTournaments);
    keep_listing_tournaments(visitor, at + kListTournamentsEveryUs);
  });
}

void Site::add_watcher(Table& table, Us quiet_us, const Action& watching) {
  Watcher& watcher = watchers_.emplace_back(target_, watchers_.size());
  const auto join = [&watcher, &table](const Action& joined) {
    const std::string in_room = naming_room(table.room_id());
    watcher.ask("watch.join", in_room + R"(,"lean":true)", [&watcher, in_room, joined](const Message& reply) {
      const std::string_view moves = reply.list("moves");
      watcher.room_id = reply.inside("room").text("id");
      watcher.plies = static_cast<int>(std::ranges::count(moves, '"') / 2);
      watcher.ask("chat.history", in_room);
      if (joined) joined();
    });
  };
  watcher.on_event = [&watcher, &table](const Message& event) {
    if (event.text("type") == "battle.step" && event.text("room_id") == watcher.room_id)
      table.script().check_step(event, watcher.plies++);
  };
  watcher.enter([&watcher, &table, join, watching] {
    join(watching);
    // By way of the lobby.
    table.on_each_start([&watcher, join] {
      if (!watcher.room_id.empty())
        watcher.ask("watch.leave", naming_room(std::exchange(watcher.room_id, {})));
      show_lobby(watcher, [&watcher, join] {
        watcher.ask("lobby.unfollow", kRoomsFeed);
        join({});
      });
    });
  });
  watcher.ping_when_quiet(quiet_us);
}

void Site::stir(Us between_arrivals, Us between_tables, Us wait_at_table) {
  every(between_arrivals, [](Visitor& visitor) { visitor.reconnect(); });
  every(between_tables, [this, wait_at_table](Visitor& visitor) { host_table(visitor, wait_at_table); });
}

void Site::host_table(Visitor& visitor, Us wait_us) {
  visitor.ask("room.create", R"("game":"xiangqi")", [this, &visitor, wait_us](const Message& reply) {
    const std::string in_room = naming_room(reply.inside("room").text("id"));
    visitor.ask("lobby.unfollow", kRoomsFeed);
    visitor.ask("chat.history", in_room);
    target_.loop.at(now_us() + wait_us, [this, &visitor, in_room] {
      visitor.ask("room.leave", in_room, [this, &visitor](const Message&) { return_to_lobby(visitor); });
    });
  });
}

// `act` takes the visitor out of the lobby.
void Site::every(Us mean_us, const std::function<void(Visitor&)>& act) {
  target_.loop.at(now_us() + target_.loop.random_below(2 * mean_us), [this, mean_us, act] {
    Visitor& visitor = visitors_[target_.loop.random_below(std::ssize(visitors_))];
    if (std::exchange(visitor.in_lobby, false)) act(visitor);
    every(mean_us, act);
  });
}

}  // namespace qiguan::load
