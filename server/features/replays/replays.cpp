#include "server/features/replays/replays.hpp"

#include <algorithm>

#include "common/game/text.hpp"
#include "server/archive/record_of.hpp"
#include "server/base/random.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/rooms/codec.hpp"

namespace qiguan::replays {
namespace {

constexpr std::size_t kShareCodeLength = 14;  // 70 bits

Refusal no_such_replay() {
  return {Code::not_found, "There is no such replay."};
}

// Whoever knows the battle of a private tournament has it from that tournament's page.
bool is_hidden_from(const std::string& user_id, const archive::BattleHead& battle) {
  return battle.terms.is_private && !battle.fixture && user_id != battle.players[0].id &&
         user_id != battle.players[1].id;
}

}  // namespace

Task<archive::BattleRecord> Replays::load(std::string battle_id) {
  // The backlog first: a battle leaves it only after the database has it.
  std::exception_ptr backlog_failure;
  try {
    const auto waiting = co_await live_.backlog_find(battle_id);
    if (waiting) co_return archive::record_of(rooms::decode_room(*waiting));
  } catch (const Unavailable&) {
    backlog_failure = std::current_exception();
  }
  auto record = co_await database_.read([&](store::Sql& sql) {
    auto found = archive::find_battle(sql, battle_id);
    if (found && found->head.terms.is_private) found->head.fixture = archive::find_fixture(sql, battle_id);
    return found;
  });
  if (record && record->head.outcome.over()) co_return std::move(*record);
  if (backlog_failure) std::rethrow_exception(backlog_failure);
  throw no_such_replay();
}

Task<archive::BattleRecord> Replays::get(std::string battle_id, archive::Viewer viewer) {
  archive::BattleRecord record = co_await load(std::move(battle_id));
  if (!viewer.admin && is_hidden_from(viewer.user_id, record.head)) throw no_such_replay();
  co_return record;
}

Task<archive::BattleRecord> Replays::get(std::string battle_id, User viewer) {
  archive::BattleRecord record = co_await load(std::move(battle_id));
  if (!is_hidden_from(viewer.id, record.head)) co_return record;
  const bool admin = co_await directory_.may_act_as_admin(viewer);
  if (!admin) throw no_such_replay();
  co_return record;
}

Task<Page<archive::BattleHead>> Replays::list(std::string user_id, User viewer, PageRequest page) {
  archive::Viewer rights{viewer.id};
  if (user_id != viewer.id) rights.admin = co_await directory_.may_act_as_admin(viewer);
  co_await archiver_.flush_results_of(user_id);
  co_return co_await database_.read([&](store::Sql& sql) {
    auto found = archive::battle_history(sql, user_id, rights, page);
    if (found.items.empty() && !accounts::find_user(sql, user_id)) throw accounts::no_such_user();
    return found;
  });
}

Task<Page<archive::BattleRecord>> Replays::between(Ms from, Ms to, std::string game, PageRequest page) {
  archiver_.read_backlog();
  co_await store::if_possible(archiver_.flush());
  co_return co_await database_.read(
      [&](store::Sql& sql) { return archive::battles_between(sql, from, to, game, page); });
}

Task<std::string> Replays::share(std::string battle_id, User viewer) {
  co_await get(battle_id, std::move(viewer));
  const std::string code = random_word(kShareCodeLength);
  co_return co_await database_.write(
      [&](store::Sql& sql) { return archive::share_battle(sql, battle_id, code); });
}

Task<archive::BattleRecord> Replays::get_shared(std::string code) {
  std::ranges::transform(code, code.begin(), game::to_lower);  // it is shown in capitals
  auto battle_id =
      co_await database_.read([&](store::Sql& sql) { return archive::shared_battle_id(sql, code); });
  if (!battle_id) throw no_such_replay();
  co_return co_await load(std::move(*battle_id));
}

}  // namespace qiguan::replays
