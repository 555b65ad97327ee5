#include "server/features/computer/subjects.hpp"

namespace qiguan::computer {

Task<Subject> Subjects::find(const Source& source, User viewer) {
  if (const auto* record_id = std::get_if<library::GameId>(&source)) {
    const library::StoredGame game = co_await database_.read(
        [&](store::Sql& sql) { return library::load_game(sql, *record_id, viewer.id); });
    co_return co_await analyst_.run([&] { return subject_of(game); });
  }
  const auto* shared = std::get_if<ShareCode>(&source);
  Task<archive::BattleRecord> reading =
      shared ? replays_.get_shared(shared->code) : replays_.get(std::get<BattleId>(source).id, viewer);
  const archive::BattleRecord battle = co_await std::move(reading);
  co_return subject_of(battle);
}

}  // namespace qiguan::computer
