#include "server/features/tournaments/announcer.hpp"

#include <utility>

#include "server/base/delay.hpp"
#include "server/features/tournaments/shapes.hpp"

namespace qiguan::tournaments {

std::string followers_channel(const std::string& tournament_id) {
  return "tournament:" + tournament_id + ':';
}

void Announcer::announce(const std::string& id, const Recipients& players) {
  add(id, {players});
}

void Announcer::announce_result(const archive::BattleHead& battle) {
  if (!battle.fixture) return;
  News news{.has_result = true};
  news.players.user_ids = {battle.players[0].id, battle.players[1].id};
  add(battle.fixture->tournament_id, news);
}

void Announcer::add(const std::string& id, const News& news) {
  const auto [entry, is_first] = waiting_.try_emplace(id);
  if (!entry->second) entry->second = News();
  News& waiting = *entry->second;
  waiting.has_result = waiting.has_result || news.has_result;
  waiting.players.everyone = waiting.players.everyone || news.players.everyone;
  waiting.players.user_ids.insert(news.players.user_ids.begin(), news.players.user_ids.end());
  if (is_first) spawn(loop_, announce_until_quiet(id));
}

Task<> Announcer::announce_until_quiet(std::string id) {
  while (waiting_.at(id)) {
    const News news = *std::exchange(waiting_.at(id), std::nullopt);
    try {
      co_await send(id, news);
    } catch (const Unavailable&) {
      add(id, news);
    } catch (const Refusal&) {
      // A battle can outlast its tournament's row only in a database that was set back.
    }
    co_await delay(clock_, kRestMs);
  }
  waiting_.erase(id);
}

Task<> Announcer::send(std::string id, News news) {
  const StatePtr state = co_await repository_.get(id);
  const Tournament& tournament = state->tournament;
  rpc::JsonWriter head;
  add_tournament(head.field("tournament_id", id), tournament, clock_.wall_ms());

  rpc::JsonWriter changed;
  add_results(changed.field("type", "tournament.changed").fields_of(head), tournament);
  delivery_.channels.publish(followers_channel(id), changed.finish());

  Recipients& players = news.players;
  // A round's last result changes everyone's place, and brings the break or the end.
  if (players.everyone || (news.has_result && tournament.playing == 0)) {
    for (const Entry& entry : tournament.entries) players.user_ids.insert(entry.user.id);
  }
  players.user_ids.erase("");
  for (const std::string& user_id : players.user_ids) {
    rpc::JsonWriter status;
    add_own_entry(status.field("type", "tournament.status").fields_of(head), *state, user_id);
    delivery_.notifier.send(user_id, status.finish());
  }
}

}  // namespace qiguan::tournaments
