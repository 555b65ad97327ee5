#include "server/cluster/steward.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "server/archive/record_of.hpp"
#include "server/base/delay.hpp"
#include "server/base/metrics.hpp"

namespace qiguan::cluster {
namespace {

// Redis does nothing else while a script runs, and small helpings spread the rooms over the nodes.
constexpr std::size_t kRoomsAnAdoption = 50;
// In this order, as trying the first kind sorts out the second.
constexpr std::array kAllOrphans{store::Orphans::sound, store::Orphans::doubtful};

}  // namespace

Steward::Steward(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
                 archive::Archiver& archiver, Membership& membership, SharedRooms& rooms)
    : loop_(loop),
      clock_(clock),
      live_(live),
      archiver_(archiver),
      membership_(membership),
      rooms_(rooms),
      recovery_(clock, live, database, archiver) {
  membership.add_listener(*this);
  rooms.owned().on_seats_taken([this](const rooms::Room& room) {
    if (room.status == rooms::Status::battle)
      recovery_.abort(archive::record_of(room), "a player sits elsewhere");
    erase(room.id);
  });
}

Task<> Steward::start() {
  co_await audit();
  co_await live_.seat_of("");  // behind the rooms' first writes
  if (!membership_.is_up()) throw Unavailable("the live store failed while the rooms were being taken up");
  started_ = true;
}

void Steward::on_expelled() {
  in_hand_.clear();
}

void Steward::on_return(bool lost_data) {
  strays_due_ = true;
  archiver_.read_backlog();
  if (!lost_data) return;
  strays_are_old_ = true;
  ++audits_due_;
  rooms_.set_recovering(true);
}

void Steward::on_departure(const std::string&) {
  archiver_.read_backlog();
}

void Steward::on_census(const store::Census& census) {
  census_ = census;
  if (!started_) return;
  if (strays_due_ && !clearing_) spawn(loop_, run(clearing_, clear_strays()));
  if (census.sound_orphans > 0 && !adopting_) spawn(loop_, run(adopting_, adopt_orphans()));
  if ((audits_due_ > 0 || census.doubtful_orphans > 0) && !auditing_) spawn(loop_, run(auditing_, audit()));
}

// What fails is tried again at the next census.
Task<> Steward::run(bool& running, Task<> chore) {
  running = true;
  try {
    co_await std::move(chore);
  } catch (const Unavailable& error) {
    spdlog::debug("Rooms without an owner must wait: {}", error.what());
  } catch (const std::exception& error) {
    spdlog::error("Rooms without an owner must wait: {}", error.what());
  }
  running = false;
}

// Strays are rooms that the store has as this node's, though it does not run them.
Task<> Steward::clear_strays() {
  std::vector<std::string> strays = co_await live_.rooms_of(membership_.node());
  std::erase_if(
      strays, [this](const std::string& id) { return rooms_.owned().contains(id) || in_hand_.contains(id); });
  const bool have_closed = strays_are_old_ && !strays_are_adopted_;
  strays_due_ = strays_are_old_ = strays_are_adopted_ = false;
  if (strays.empty()) co_return;
  if (have_closed) {
    for (const std::string& id : strays) erase(id);
    co_return;
  }
  try {
    co_await live_.release(membership_.node(), std::move(strays));
  } catch (const Unavailable&) {
    strays_due_ = strays_are_adopted_ = true;
    throw;
  }
}

Task<std::vector<store::StoredRoom>> Steward::adopt(store::Orphans kind, std::int64_t least_epoch) {
  try {
    std::vector<store::StoredRoom> adopted =
        co_await live_.adopt(membership_.node(), kind, kRoomsAnAdoption, least_epoch);
    for (const store::StoredRoom& room : adopted) in_hand_.insert(room.id);
    co_return adopted;
  } catch (const Unavailable&) {
    strays_due_ = strays_are_adopted_ = true;
    throw;
  }
}

Task<> Steward::adopt_orphans() {
  while (membership_.is_up()) {
    const std::string node = membership_.node();
    const std::vector<store::StoredRoom> adopted = co_await adopt(store::Orphans::sound, 0);
    if (adopted.empty()) co_return;
    std::vector<rooms::Recovered> recovered;
    for (const store::StoredRoom& stored : adopted) {
      if (auto readable = archive::recovered_from(stored)) recovered.push_back(std::move(*readable));
    }
    co_await take_up(node, std::move(recovered));
  }
}

Task<> Steward::take_up(std::string node, std::vector<rooms::Recovered> recovered) {
  // Members here first get the former owner's last events.
  co_await store::if_possible(live_.subscriptions().catch_up());
  if (node != membership_.node()) co_return;
  for (rooms::Recovered& room : recovered) {
    in_hand_.erase(room.room.id);
    ++metrics().failovers;
    rooms_.owned().take_up(std::move(room));
  }
}

Task<> Steward::audit() {
  const int due = audits_due_;
  co_await drop_outdated();
  const std::set<std::string> abandoned = co_await abandoned_battles();
  const std::int64_t fresh_start = co_await recovery_.fresh_start();

  const std::string node = membership_.node();
  std::vector<store::StoredRoom> adopted;
  try {
    for (const store::Orphans kind : kAllOrphans) {
      for (bool more = true; more && (kind == store::Orphans::sound || owners_had_time());) {
        std::vector<store::StoredRoom> some =
            co_await adopt(kind, kind == store::Orphans::sound ? 0 : fresh_start);
        more = !some.empty();
        std::ranges::move(some, std::back_inserter(adopted));
      }
    }
    if (!adopted.empty() || !abandoned.empty()) {
      archive::Recovery::Verdict verdict = co_await recovery_.reconcile(adopted, abandoned, fresh_start);
      spdlog::info("Taking up {} rooms.", verdict.rooms.size());
      for (const std::string& id : verdict.dropped_room_ids) erase(id);
      co_await take_up(node, std::move(verdict.rooms));
    }
  } catch (const std::exception&) {
    for (const store::StoredRoom& room : adopted) in_hand_.erase(room.id);
    strays_due_ = strays_are_adopted_ = true;
    throw;
  }
  audits_due_ -= due;
  rooms_.set_recovering(audits_due_ > 0);
}

// This node may have been cut off while another took its battles over, and the store has forgotten that.
Task<> Steward::drop_outdated() {
  std::map<std::string, std::string> battle_ids;  // by room
  std::vector<archive::BattleHead> battles;
  rooms_.owned().for_each([&](const rooms::Room& room) {
    if (room.status != rooms::Status::battle) return;
    battles.push_back(archive::head_of(room));
    battle_ids[room.id] = room.battle->id;
  });
  if (battles.empty()) co_return;
  const std::vector<std::string> outdated = co_await recovery_.outdated(std::move(battles));
  for (const std::string& id : outdated) {
    const rooms::RoomView room = rooms_.owned().view(id);
    if (!room || room->status != rooms::Status::battle || room->battle->id != battle_ids[id]) continue;
    rooms_.owned().give_up(id);
    erase(id);
  }
}

// An owner that is alive knows more than the database, so it is given a lease to write its rooms back.
Task<std::set<std::string>> Steward::abandoned_battles() {
  archive::Recovery::Homeless homeless = co_await recovery_.homeless_battles();
  if (live_.is_shared() && (!homeless.empty() || (census_.doubtful_orphans > 0 && !owners_had_time()))) {
    const std::string generation = census_.generation;
    co_await delay(clock_, membership_.lease_ms());
    waited_in_ = generation;
    const archive::Recovery::Homeless still = co_await recovery_.homeless_battles();
    if (generation != census_.generation || !membership_.is_settled())
      throw Unavailable("the live store failed again");
    std::erase_if(homeless.without_room,
                  [&](const std::string& id) { return !still.without_room.contains(id); });
    std::erase_if(homeless.left_behind, [&](const auto& entry) {
      return !still.left_behind.contains(entry.first) && !still.without_room.contains(entry.first);
    });
  }
  for (const auto& [id, battle] : homeless.left_behind) recovery_.abort({battle, {}}, "its result was lost");
  co_return homeless.without_room;
}

bool Steward::owners_had_time() const {
  return !live_.is_shared() || census_.generation == waited_in_ ||
         census_.generation_age_ms >= membership_.lease_ms();
}

void Steward::erase(const std::string& room_id) {
  in_hand_.erase(room_id);
  live_.write({membership_.node(), room_id, 0, store::kLastSeq, store::Erasure{}},
              [this](store::WriteResult result) {
                if (result == store::WriteResult::unknown) strays_due_ = strays_are_old_ = true;
              });
}

}  // namespace qiguan::cluster
