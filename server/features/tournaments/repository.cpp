#include "server/features/tournaments/repository.hpp"

#include <algorithm>
#include <limits>

#include "server/base/random.hpp"
#include "server/features/tournaments/action_table.hpp"
#include "server/features/tournaments/entries.hpp"
#include "server/features/tournaments/list_table.hpp"
#include "server/features/tournaments/rounds.hpp"
#include "server/features/tournaments/tournament_table.hpp"

namespace qiguan::tournaments {
namespace {

constexpr std::size_t kIdLength = 16;  // 80 bits, as it is the key of a private tournament
constexpr std::size_t kMaxCached = 64;
constexpr Ms kMaxCacheAgeMs = 10 * kSecondMs;  // a player's new name changes no version

Refusal no_such_tournament() {
  return {Code::not_found, "There is no such tournament."};
}

Tournament get_tournament(store::Sql& sql, const std::string& id) {
  std::optional<Tournament> tournament = find_tournament(sql, id);
  if (!tournament) throw no_such_tournament();
  return std::move(*tournament);
}

// Says whether anything changed.
bool commit(store::Sql& sql, const Tournament& before, Change& change) {
  conclude(change);
  Tournament& after = change.tournament;
  if (after == before && change.actions.empty()) return false;
  ++after.version;
  after.changed_at = change.now_ms;
  after.due_at = 1;  // at once, by any node's clock
  save_tournament(sql, before, after);
  add_actions(sql, after.id, change.actions, change.now_ms);
  return true;
}

}  // namespace

Task<StatePtr> Repository::get(std::string id) {
  if (cache_.size() >= kMaxCached && !cache_.contains(id)) make_room();
  std::shared_ptr<Cached>& slot = cache_[id];
  if (!slot) slot = std::make_shared<Cached>(loop_);
  const std::shared_ptr<Cached> cached = slot;
  const std::int64_t ticket = ++last_ticket_;
  const AsyncMutex::Guard guard = co_await cached->mutex.lock();
  if (cached->good_for_ticket < ticket) co_await refresh(*cached, id);
  if (!cached->state) throw no_such_tournament();
  co_return cached->state;
}

// Ids that name no tournament push none out.
void Repository::make_room() {
  const auto is_found = [](const auto& entry) { return entry.second->state != nullptr; };
  const bool is_full = static_cast<std::size_t>(std::ranges::count_if(cache_, is_found)) > kMaxCached;
  std::erase_if(cache_, [&](const auto& entry) {
    return entry.second.use_count() == 1 && (is_full || !is_found(entry));
  });
}

Task<> Repository::refresh(Cached& cached, const std::string& id) {
  const std::int64_t ticket = last_ticket_;
  const Ms now = clock_.now_ms();
  StatePtr state = now - cached.loaded_at < kMaxCacheAgeMs ? cached.state : nullptr;
  const bool is_whole = co_await database_.read([&](store::Sql& sql) {
    if (state && state->tournament.version == version_of(sql, id)) return true;
    std::optional<Tournament> found = find_tournament(sql, id);
    if (found && found->version != version_of(sql, id)) return false;
    state = found ? std::make_shared<const State>(std::move(*found)) : nullptr;
    return true;
  });
  // A change came between its statements. None can in a transaction.
  if (!is_whole)
    co_await database_.write(
        [&](store::Sql& sql) { state = std::make_shared<const State>(get_tournament(sql, id)); });
  if (state != cached.state) cached.loaded_at = now;
  cached.state = std::move(state);
  cached.good_for_ticket = ticket;
}

Task<std::string> Repository::create(User creator, Edit set_up) {
  std::string id = random_word(kIdLength);
  const Recipients to_tell = co_await database_.write([&](store::Sql& sql) {
    Change first{.by_id = creator.id, .now_ms = clock_.wall_ms()};
    first.tournament.id = id;
    first.tournament.created_at = first.now_ms;
    first.tournament.arbiters.push_back(creator);
    first.record("create");
    set_up(first);
    commit(sql, Tournament(), first);
    return first.to_tell;
  });
  tell_(id, to_tell);
  co_return id;
}

Task<> Repository::edit(std::string id, std::string by_id, Edit job) {
  const std::optional<Recipients> to_tell =
      co_await database_.write([&](store::Sql& sql) { return change(sql, id, by_id, job); });
  if (to_tell) tell_(id, *to_tell);
}

std::optional<Recipients> Repository::change(store::Sql& sql, const std::string& id, const std::string& by_id,
                                             const Edit& job) const {
  const Tournament before = get_tournament(sql, id);
  Change next{before, by_id, clock_.wall_ms()};
  job(next);
  if (!commit(sql, before, next)) return std::nullopt;
  return next.to_tell;
}

void Repository::settle(store::Sql& sql, const std::vector<archive::BattleHead>& ended) const {
  std::vector<std::string> battle_ids;
  battle_ids.reserve(ended.size());
  for (const archive::BattleHead& battle : ended) battle_ids.push_back(battle.id);
  for (const auto& found : boards_of_battles(sql, battle_ids)) {
    change(sql, found.first, "", [&](Change& results) {
      for (const archive::BattleHead& battle : ended) {
        if (const auto board = found.second.find(battle.id); board != found.second.end())
          settle_board(results, board->second, battle.outcome);
      }
    });
  }
}

void Repository::erase_user(store::Sql& sql, const std::string& user_id) const {
  for (const std::string& id :
       unfinished_ids_of(sql, user_id, Role::any, std::numeric_limits<std::int32_t>::max()))
    change(sql, id, user_id, [&](Change& leaving) { remove_user(leaving, user_id); });
}

}  // namespace qiguan::tournaments
