#include "server/archive/replays.hpp"

#include <algorithm>

#include "common/game/text.hpp"
#include "server/archive/record_of.hpp"
#include "server/base/random.hpp"
#include "server/rooms/codec.hpp"
#include "server/store/account_table.hpp"

namespace qiguan::archive {
namespace {

constexpr std::size_t kShareCodeLength = 14;  // 70 bits

Refusal no_such_replay() {
  return {Code::not_found, "There is no such replay."};
}

}  // namespace

Task<store::BattleRecord> Replays::load(std::string battle_id) {
  // The backlog first: a battle leaves it only after the database has it.
  std::exception_ptr backlog_failure;
  try {
    const auto waiting = co_await live_.backlog_find(battle_id);
    if (waiting) co_return record_of(rooms::decode_room(*waiting));
  } catch (const Unavailable&) {
    backlog_failure = std::current_exception();
  }
  auto record = co_await database_.read([&](store::Sql& sql) { return find_battle(sql, battle_id); });
  if (record && record->head.outcome.over()) co_return std::move(*record);
  if (backlog_failure) std::rethrow_exception(backlog_failure);
  throw no_such_replay();
}

Task<store::BattleRecord> Replays::get(std::string battle_id, Viewer viewer) {
  store::BattleRecord record = co_await load(std::move(battle_id));
  const auto& [first, second] = record.head.players;
  if (record.head.terms.is_private && !viewer.admin && viewer.user_id != first.id &&
      viewer.user_id != second.id)
    throw no_such_replay();
  co_return record;
}

Task<Page<store::BattleHead>> Replays::list(std::string user_id, Viewer viewer, PageRequest page) {
  co_await archiver_.flush_results_of(user_id);
  co_return co_await database_.read([&](store::Sql& sql) {
    auto found = battle_history(sql, user_id, viewer, page);
    if (found.items.empty() && !find_user(sql, user_id)) throw store::no_such_user();
    return found;
  });
}

Task<std::string> Replays::share(std::string battle_id, Viewer viewer) {
  co_await get(battle_id, std::move(viewer));
  const std::string code = random_word(kShareCodeLength);
  co_return co_await database_.write([&](store::Sql& sql) { return share_battle(sql, battle_id, code); });
}

Task<store::BattleRecord> Replays::get_shared(std::string code) {
  std::ranges::transform(code, code.begin(), game::to_lower);  // it is shown in capitals
  auto battle_id = co_await database_.read([&](store::Sql& sql) { return shared_battle_id(sql, code); });
  if (!battle_id) throw no_such_replay();
  co_return co_await load(std::move(*battle_id));
}

}  // namespace qiguan::archive
