#include "server/cluster/mirrors.hpp"

#include <algorithm>
#include <utility>

#include "server/cluster/messages.hpp"
#include "server/rooms/codec.hpp"

namespace qiguan::cluster {
namespace {

// Past this, a read that takes long is simply followed by another.
constexpr std::size_t kMaxEarlyNews = 256;

bool is_known(const rooms::Room& room, const rooms::News& news) {
  return std::pair(news.epoch, news.former_seq) < std::pair(room.epoch, room.seq);
}

}  // namespace

rooms::Room room_from(const store::StoredRoom& stored) {
  try {
    rooms::Room room = rooms::decode_room(stored.state, stored.log);
    room.owner = stored.node;
    return room;
  } catch (const std::runtime_error& error) {
    throw Unavailable(error.what());
  }
}

Mirrors::Mirrors(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Membership& membership,
                 Options options)
    : loop_(loop),
      live_(live),
      membership_(membership),
      options_(std::move(options)),
      next_sweep_(clock, [this] { sweep(); }) {
  membership.add_listener(*this, Membership::Rank::mirrors);
  listen<rooms::News>(bus, [this](const rooms::News& news, const std::string& from) { receive(news, from); });
}

rooms::RoomView Mirrors::view(const std::string& room_id) const {
  const auto found = mirrors_.find(room_id);
  return found == mirrors_.end() ? nullptr : found->second.room;
}

void Mirrors::touch(const std::string& room_id) {
  if (const auto found = mirrors_.find(room_id); found != mirrors_.end()) found->second.used = true;
}

Mirrors::Mirror& Mirrors::add(const std::string& room_id) {
  live_.subscriptions().add(store::room_channel(room_id));
  if (!next_sweep_.is_set()) next_sweep_.set_in(membership_.lease_ms());
  return mirrors_[room_id];
}

void Mirrors::keep(const rooms::Room& room) {
  add(room.id).room = std::make_shared<rooms::Room>(room);
  seats_.add(room);
  if (membership_.is_up()) spawn(loop_, store::if_possible(load(room.id)));
}

rooms::RoomView Mirrors::take(const std::string& room_id) {
  const auto entry = mirrors_.extract(room_id);
  if (!entry) return nullptr;
  live_.subscriptions().remove(store::room_channel(entry.key()));
  if (entry.mapped().room) seats_.remove(*entry.mapped().room);
  return entry.mapped().room;
}

void Mirrors::receive(const rooms::News& news, const std::string& from) {
  const auto found = mirrors_.find(news.room_id);
  if (found == mirrors_.end()) return;
  Mirror& mirror = found->second;
  if (mirror.room && (is_known(*mirror.room, news) || apply_if_next(mirror, news, from))) return;
  if (mirror.early.size() < kMaxEarlyNews) mirror.early.emplace_back(from, news);
  if (mirror.loads == 0) spawn(loop_, store::if_possible(load(news.room_id)));
}

bool Mirrors::apply_if_next(Mirror& mirror, const rooms::News& news, const std::string& from) {
  const std::shared_ptr<rooms::Room> room = mirror.room;  // which outlives the mirror, should the room close
  if (news.former_epoch != room->epoch || news.former_seq != room->seq) return false;
  room->epoch = news.epoch;
  room->owner = from;
  for (const rooms::Event& event : news.events) {
    apply(*room, event, news.at);
    seats_.note(*room, event);
    if (std::holds_alternative<rooms::Closed>(event)) take(room->id);
    options_.on_event(*room, event);
  }
  return true;
}

Task<> Mirrors::load(std::string room_id) {
  ++add(room_id).loads;
  try {
    co_await read(room_id);
  } catch (const std::exception&) {
    finish_load(room_id);
    throw;
  }
  finish_load(room_id);
}

Task<> Mirrors::read(std::string room_id) {
  // Subscribed first, so that nothing falls between the copy and the news.
  co_await live_.subscriptions().catch_up();
  const rooms::RoomView before = view(room_id);
  const std::int64_t epoch_before_read = before ? before->epoch : 0;
  const bool was_whole = options_.is_store_whole();
  std::vector<std::string> ids(1, room_id);
  const std::vector<store::StoredRoom> stored = co_await live_.peek(std::move(ids));
  // The news of what was just read is better than the copy, as members get its events one by one.
  if (view(room_id)) co_await live_.subscriptions().catch_up();

  const auto found = mirrors_.find(room_id);
  if (found == mirrors_.end()) co_return;
  if (stored.empty() ? !(was_whole && options_.is_store_whole()) : stored[0].doubtful)
    throw rooms::NotTaken("the live store has lost data, and the room is not back yet");
  if (!stored.empty()) {
    // This node's own write shows here before its runner hears of it.
    if (stored[0].node == membership_.node()) throw rooms::NotTaken("the room is on its way here");
    adopt_state(found->second, room_from(stored[0]), epoch_before_read);
  } else if (const rooms::RoomView closed = take(room_id)) {
    options_.on_event(*closed, rooms::Closed{});
  }
}

void Mirrors::adopt_state(Mirror& mirror, rooms::Room room, std::int64_t epoch_before_read) {
  if (!mirror.room) {
    mirror.room = std::make_shared<rooms::Room>(std::move(room));
    seats_.add(*mirror.room);
    return options_.on_replaced(nullptr, *mirror.room);
  }
  rooms::Room& held = *mirror.room;
  // Where a later owner and its writes were both lost, what the store has come to rest on holds.
  const bool went_back =
      room.epoch < held.epoch && held.epoch == epoch_before_read && options_.is_store_whole();
  if (std::pair(room.epoch, room.seq) <= std::pair(held.epoch, held.seq) && !went_back) return;
  seats_.remove(held);
  const rooms::Room before = std::exchange(held, std::move(room));
  seats_.add(held);
  options_.on_replaced(&before, held);
}

void Mirrors::finish_load(const std::string& room_id) {
  const auto found = mirrors_.find(room_id);
  if (found == mirrors_.end()) return;
  Mirror& mirror = found->second;
  mirror.loads = std::max(0, mirror.loads - 1);
  if (!mirror.room) {
    if (mirror.loads == 0) take(room_id);
    return;
  }
  for (const auto& [from, news] : std::exchange(mirror.early, {})) {
    if (const auto still = mirrors_.find(room_id); still != mirrors_.end())
      apply_if_next(still->second, news, from);
  }
}

void Mirrors::on_return(bool) {
  if (!mirrors_.empty()) next_sweep_.set_in(0);
}

void Mirrors::sweep() {
  constexpr std::size_t kRoomsPerRead = 500;
  std::vector<std::string> unwanted;
  std::vector<std::vector<std::string>> batches;
  for (auto& [room_id, mirror] : mirrors_) {
    if (mirror.loads > 0 || !mirror.room) continue;
    if (!std::exchange(mirror.used, false) && mirror.room.use_count() == 1 &&
        !options_.has_members(*mirror.room)) {
      unwanted.push_back(room_id);
      continue;
    }
    if (batches.empty() || batches.back().size() == kRoomsPerRead) batches.emplace_back();
    batches.back().push_back(room_id);
  }
  for (const std::string& room_id : unwanted) take(room_id);
  for (auto& batch : batches) spawn(loop_, store::if_possible(compare(std::move(batch))));
  if (!mirrors_.empty()) next_sweep_.set_in(membership_.lease_ms());
}

Task<> Mirrors::compare(std::vector<std::string> room_ids) {
  std::vector<std::int64_t> seqs_before;
  seqs_before.reserve(room_ids.size());
  for (const std::string& room_id : room_ids) seqs_before.push_back(view(room_id)->seq);
  const std::vector<std::int64_t> seqs = co_await live_.seqs_of(room_ids);
  co_await live_.subscriptions().catch_up();
  for (std::size_t i = 0; i < room_ids.size(); ++i) {
    const rooms::RoomView room = view(room_ids[i]);
    if (room && (seqs[i] > room->seq || seqs[i] < seqs_before[i]))
      spawn(loop_, store::if_possible(load(room_ids[i])));
  }
}

}  // namespace qiguan::cluster
