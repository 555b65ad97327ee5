#include "server/archive/recovery.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include <spdlog/spdlog.h>

#include "server/archive/record_of.hpp"
#include "server/rooms/codec.hpp"

namespace qiguan::archive {
namespace {

using Recovered = rooms::Rooms::Recovered;

bool is_running(const rooms::Room& room) {
  return room.status == rooms::Status::battle;
}

class Reconciler {
 public:
  Reconciler(store::LiveStore& live, Archiver& archiver, std::int64_t node, Ms now_ms)
      : live_(live), archiver_(archiver), node_(node), now_ms_(now_ms) {}

  void add_live(const store::StoredRoom& stored) {
    rooms::Room room = rooms::decode_room(stored.state, stored.log);
    const std::string id = room.id;
    if (stored.maybe_stale) seq_jumps_[id] = (stored.epoch - room.epoch) * kSeqJump;
    room.epoch = stored.epoch;
    rooms_[id] = {std::move(room), stored.alive_at};
  }

  std::vector<std::string> running_battle_ids() const {
    std::vector<std::string> ids;
    for (const auto& [id, recovered] : rooms_) {
      if (is_running(recovered.room)) ids.push_back(recovered.room.battle->id);
    }
    return ids;
  }

  void drop_settled(const std::vector<std::string>& battle_ids) {
    const std::unordered_set<std::string> settled(battle_ids.begin(), battle_ids.end());
    std::erase_if(rooms_, [&](const auto& entry) {
      const rooms::Room& room = entry.second.room;
      const bool stale = is_running(room) && settled.contains(room.battle->id);
      if (stale) erase(room);
      return stale;
    });
  }

  // `record` is of a battle that runs, as far as the database knows.
  void add_archived(const store::BattleRecord& record) {
    const auto live = rooms_.find(record.head.room_id);
    if (live == rooms_.end() || live->second.room.seq < record.head.seq) return revive(record);
    const rooms::Room& room = live->second.room;
    if (!room.battle || room.battle->id != record.head.id)
      return abort({record.head, {}}, "its room has moved on");

    const auto& plies = room.battle->plies;
    const auto differs =
        std::mismatch(plies.begin(), plies.end(), record.snapshots.begin(), record.snapshots.end(),
                      [](const rooms::Ply& ply, const store::Snapshot& snapshot) {
                        return ply.move == snapshot.move && ply.clocks_ms == snapshot.clocks_ms;
                      });
    archived_plies_[record.head.id] = differs.first - plies.begin();
  }

  std::vector<Recovered> finish() {
    std::vector<Recovered> candidates;
    candidates.reserve(rooms_.size());
    for (auto& [id, recovered] : rooms_) candidates.push_back(std::move(recovered));
    const auto claim = [](const rooms::Room& room) { return is_running(room) ? room.battle->started_at : 0; };
    std::stable_sort(candidates.begin(), candidates.end(),
                     [&](const Recovered& a, const Recovered& b) { return claim(a.room) > claim(b.room); });

    std::vector<Recovered> kept;
    for (Recovered& candidate : candidates) {
      rooms::Room& room = candidate.room;
      room.seq += seq_jumps_[room.id];
      if (!take_seats(room)) {
        if (is_running(room)) abort(record_of(room), "a player sits in a later battle");
        erase(room);
        continue;
      }
      if (is_running(room) || (room.battle && archived_plies_.contains(room.battle->id))) {
        archiver_.add(record_of(room, archived_plies_[room.battle->id]));
      }
      kept.push_back(std::move(candidate));
    }
    return kept;
  }

 private:
  void revive(const store::BattleRecord& record) {
    try {
      rooms::Room room = room_of(record, now_ms_);
      const auto live = rooms_.find(room.id);
      const std::int64_t epoch =
          std::max({node_, room.epoch + 1, live == rooms_.end() ? 0 : live->second.room.epoch});
      room.seq += (epoch - room.epoch) * kSeqJump;
      room.epoch = epoch;
      archived_plies_[record.head.id] = record.head.plies;
      rooms_[record.head.room_id] = {std::move(room), now_ms_};
    } catch (const std::invalid_argument& error) {
      abort({record.head, {}}, error.what());
    }
  }

  bool take_seats(const rooms::Room& room) {
    for (const auto& seat : room.seats) {
      if (seat && seated_.contains(seat->user.id)) return false;
    }
    for (const auto& seat : room.seats) {
      if (seat) seated_.insert(seat->user.id);
    }
    return true;
  }

  void abort(store::BattleRecord record, std::string_view why) {
    spdlog::warn("Battle {} can't go on and is aborted: {}", record.head.id, why);
    ++record.head.epoch;
    record.head.outcome = {game::Result::ongoing, game::Reason::aborted};
    record.head.ended_at = now_ms_;
    archiver_.add(std::move(record));
  }

  void erase(const rooms::Room& room) {
    live_.write({room.id, room.epoch, store::kLastSeq, store::Erasure{}}, [](store::WriteResult) {});
  }

  store::LiveStore& live_;
  Archiver& archiver_;
  std::int64_t node_;
  Ms now_ms_;
  std::map<std::string, Recovered> rooms_;
  std::map<std::string, std::size_t> archived_plies_;  // by battle: how many the database has right
  std::map<std::string, std::int64_t> seq_jumps_;      // by room
  std::unordered_set<std::string> seated_;
};

}  // namespace

Task<std::vector<Recovered>> recover_rooms(store::LiveStore& live, store::Database& database,
                                           Archiver& archiver, std::int64_t node, Ms now_ms) {
  Reconciler reconciler(live, archiver, node, now_ms);
  const std::vector<store::StoredRoom> adopted = co_await live.adopt_rooms(node);
  for (const store::StoredRoom& stored : adopted) reconciler.add_live(stored);

  // With the backlog saved, the database knows of every battle that ended.
  co_await archiver.flush();
  const std::vector<std::string> live_ids = reconciler.running_battle_ids();
  reconciler.drop_settled(
      co_await database.read([&](store::Sql& sql) { return ended_battles_among(sql, live_ids); }));
  const auto archived = co_await database.read([](store::Sql& sql) { return running_battles(sql); });
  for (const store::BattleRecord& record : archived) reconciler.add_archived(record);
  co_return reconciler.finish();
}

}  // namespace qiguan::archive
