#include "server/archive/recovery.hpp"

#include <algorithm>
#include <map>

#include <spdlog/spdlog.h>

#include "server/archive/record_of.hpp"
#include "server/rooms/codec.hpp"
#include "server/store/counter_table.hpp"

namespace qiguan::archive {
namespace {

using rooms::Recovered;
using Candidates = std::map<std::string, Recovered>;  // by room

bool is_running(const rooms::Room& room) {
  return room.status == rooms::Status::battle;
}

// Any other is left as it is, for a newer version.
bool is_playable(const BattleHead& battle) {
  try {
    rooms::require_known_game(battle.terms);
    return true;
  } catch (const std::invalid_argument& error) {
    spdlog::error("Battle {} is passed over: {}", battle.id, error.what());
    return false;
  }
}

void jump(Recovered& recovered, std::int64_t fresh_start) {
  recovered.room.seq = std::max(recovered.room.seq + rooms::kSeqJump, fresh_start);
  recovered.doubtful = true;
}

struct Findings {
  std::vector<std::string> ended;       // battles that the live store has as running
  std::vector<BattleRecord> to_revive;  // newer than the live store
  std::vector<BattleHead> superseded;   // running, though their room has moved on
};

Findings compare(store::Sql& sql, const Candidates& candidates, const std::set<std::string>& lost) {
  Findings findings;
  std::vector<std::string> running;
  for (const auto& [id, candidate] : candidates) {
    if (is_running(candidate.room)) running.push_back(candidate.room.battle->id);
  }
  findings.ended = ended_battles_among(sql, running);
  std::vector<BattleHead> heads = running_battles(sql);
  std::ranges::sort(heads, std::greater(), &BattleHead::seq);
  std::set<std::string> revived_rooms;
  for (const BattleHead& head : heads) {
    const auto found = candidates.find(head.room_id);
    if (found == candidates.end() && !lost.contains(head.id)) continue;
    const rooms::Room* room = found == candidates.end() ? nullptr : &found->second.room;
    const bool newer = !room || std::pair(room->epoch, room->seq) < std::pair(head.epoch, head.seq);
    if (newer && revived_rooms.insert(head.room_id).second) {
      auto record = find_battle(sql, head.id);
      if (!record || record->head.outcome.over()) continue;
      record->head.fixture = find_fixture(sql, head.id);
      findings.to_revive.push_back(std::move(*record));
    } else if (newer || !is_running(*room) || room->battle->id != head.id) {
      findings.superseded.push_back(head);
    }
  }
  return findings;
}

bool take_seats(const rooms::Room& room, std::set<std::string>& seated) {
  for (const auto& seat : room.seats) {
    if (seat && seated.contains(seat->user.id)) return false;
  }
  for (const auto& seat : room.seats) {
    if (seat) seated.insert(seat->user.id);
  }
  return true;
}

std::vector<Recovered> latest_battles_first(Candidates& candidates) {
  std::vector<Recovered> sorted;
  sorted.reserve(candidates.size());
  for (auto& [id, candidate] : candidates) sorted.push_back(std::move(candidate));
  std::ranges::stable_sort(sorted, std::greater(), [](const Recovered& candidate) {
    return is_running(candidate.room) ? candidate.room.battle->started_at : 0;
  });
  return sorted;
}

}  // namespace

std::optional<Recovered> recovered_from(const store::StoredRoom& stored) {
  try {
    return Recovered{rooms::decode_room(stored.state, stored.log), stored.epoch, stored.alive_at,
                     stored.doubtful};
  } catch (const std::runtime_error& error) {
    // Only its start, as a private room's id is its key.
    spdlog::error("Room {}… is passed over: {}", stored.id.substr(0, 6), error.what());
    return std::nullopt;
  }
}

Task<std::int64_t> Recovery::fresh_start() {
  const std::int64_t era =
      co_await database_.write([](store::Sql& sql) { return reserve_numbers(sql, store::Counter::eras, 1); });
  co_return (era + 1) * rooms::kSeqJump;
}

Task<Recovery::LostBattles> Recovery::lost_battles() {
  constexpr std::size_t kRoomsPerRead = 50;
  const auto heads = co_await database_.read([](store::Sql& sql) { return running_battles(sql); });
  LostBattles lost;
  for (std::size_t first = 0; first < heads.size(); first += kRoomsPerRead)
    co_await look_for_rooms(std::span(heads).subspan(first, std::min(kRoomsPerRead, heads.size() - first)),
                            lost);
  if (lost.empty()) co_return lost;

  // One that ended in the ordinary way has left its result in the backlog.
  archiver_.read_backlog();
  co_await archiver_.flush();
  std::vector<std::string> ids(lost.without_room.begin(), lost.without_room.end());
  for (const auto& [id, head] : lost.superseded) ids.push_back(id);
  const std::vector<std::string> saved =
      co_await database_.read([&](store::Sql& sql) { return ended_battles_among(sql, ids); });
  const std::set<std::string> ended(saved.begin(), saved.end());
  for (const std::string& id : ids) {
    if (!ended.contains(id) && !archiver_.has_unsaved_result(id)) continue;
    lost.without_room.erase(id);
    lost.superseded.erase(id);
  }
  co_return lost;
}

Task<> Recovery::look_for_rooms(std::span<const BattleHead> battles, LostBattles& lost) {
  std::vector<std::string> room_ids;
  for (const BattleHead& battle : battles) room_ids.push_back(battle.room_id);
  // Most stand as the database has them, and need not be read.
  const std::vector<std::int64_t> seqs = co_await live_.seqs_of(std::exchange(room_ids, {}));
  std::vector<BattleHead> differing;
  for (std::size_t i = 0; i < battles.size(); ++i) {
    if (seqs[i] == battles[i].seq) continue;
    differing.push_back(battles[i]);
    room_ids.push_back(battles[i].room_id);
  }
  if (differing.empty()) co_return;
  const std::vector<store::StoredRoom> found = co_await live_.peek(std::move(room_ids));
  for (const BattleHead& battle : differing) {
    const auto stored = std::ranges::find(found, battle.room_id, &store::StoredRoom::id);
    if (stored == found.end()) {
      lost.without_room.insert(battle.id);
      continue;
    }
    const std::optional<Recovered> readable = recovered_from(*stored);
    if (!readable) continue;
    const rooms::Room& room = readable->room;
    if (std::pair(room.epoch, room.seq) <= std::pair(battle.epoch, battle.seq)) continue;
    if (!room.battle || room.battle->id != battle.id) {
      lost.superseded[battle.id] = battle;
    } else if (room.battle->outcome.over()) {
      archiver_.add(record_of(room));  // the backlog may have lost it
    }
  }
}

Task<std::vector<std::string>> Recovery::outdated(std::vector<BattleHead> battles) {
  co_return co_await database_.read([&](store::Sql& sql) {
    std::map<std::string, std::int64_t> epochs;
    for (const BattleHead& head : running_battles(sql)) epochs[head.id] = head.epoch;
    std::vector<std::string> ids;
    ids.reserve(battles.size());
    for (const BattleHead& battle : battles) ids.push_back(battle.id);
    for (const std::string& id : ended_battles_among(sql, ids)) epochs[id] = store::kLastSeq;
    std::vector<std::string> room_ids;
    for (const BattleHead& battle : battles) {
      if (epochs[battle.id] > battle.epoch) room_ids.push_back(battle.room_id);
    }
    return room_ids;
  });
}

Task<Recovery::Verdict> Recovery::reconcile(std::vector<store::StoredRoom> adopted,
                                            std::set<std::string> lost, std::int64_t fresh_start) {
  Candidates candidates;
  std::map<std::string, std::int64_t> adopted_epochs;
  for (const store::StoredRoom& stored : adopted) {
    std::optional<Recovered> readable = recovered_from(stored);
    if (!readable) continue;
    candidates[stored.id] = std::move(*readable);
    adopted_epochs[stored.id] = stored.epoch;
  }
  // With the backlog saved, the database knows of every battle that ended.
  archiver_.read_backlog();
  co_await archiver_.flush();
  const Findings findings =
      co_await database_.read([&](store::Sql& sql) { return compare(sql, candidates, lost); });

  const std::set<std::string> ended(findings.ended.begin(), findings.ended.end());
  std::erase_if(candidates, [&](const auto& entry) {
    const rooms::Room& room = entry.second.room;
    return is_running(room) &&
           (ended.contains(room.battle->id) || archiver_.has_unsaved_result(room.battle->id));
  });
  for (const BattleHead& head : findings.superseded) abort({head, {}}, "its room has moved on");

  for (const BattleRecord& record : findings.to_revive) {
    const BattleHead& head = record.head;
    if (archiver_.has_unsaved_result(head.id) || !is_playable(head)) continue;
    const auto own = adopted_epochs.find(head.room_id);
    const std::int64_t epoch =
        std::max({fresh_start, head.epoch + 1, own == adopted_epochs.end() ? 0 : own->second});
    try {
      candidates[head.room_id] = {room_of(record, clock_.now_ms()), epoch, clock_.now_ms(), true};
    } catch (const std::invalid_argument& error) {
      abort({head, {}}, error.what());
    }
  }

  Verdict verdict;
  std::set<std::string> seated;
  for (Recovered& candidate : latest_battles_first(candidates)) {
    if (take_seats(candidate.room, seated)) {
      if (candidate.doubtful) jump(candidate, fresh_start);
      adopted_epochs.erase(candidate.room.id);
      verdict.rooms.push_back(std::move(candidate));
    } else if (is_running(candidate.room)) {
      abort(record_of(candidate.room), "a player sits in a later battle");
    }
  }
  for (const auto& [room_id, epoch] : adopted_epochs) verdict.dropped_room_ids.push_back(room_id);
  co_return verdict;
}

void Recovery::abort(BattleRecord record, std::string_view why) {
  spdlog::warn("Battle {} can't go on and is aborted: {}", record.head.id, why);
  ++record.head.epoch;
  record.head.outcome = {game::Result::ongoing, game::Reason::aborted};
  record.head.ended_at = clock_.wall_ms();
  archiver_.add(std::move(record));
}

}  // namespace qiguan::archive
