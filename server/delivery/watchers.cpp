#include "server/delivery/watchers.hpp"

#include <utility>

#include "server/cluster/messages.hpp"

namespace qiguan::delivery {
namespace {

struct WatchersChanged {
  static constexpr std::string_view kWireName = "WatchersChanged";
  std::string room_id;
};

}  // namespace

std::string watcher_roster(const std::string& room_id) {
  return "watchers." + room_id;
}

Watchers::Watchers(Loop& loop, Clock& clock, store::LiveStore& live, cluster::Bus& bus,
                   const cluster::Membership& membership, cluster::Roster& roster, const rooms::Rooms& rooms,
                   Presence& presence)
    : loop_(loop),
      clock_(clock),
      live_(live),
      bus_(bus),
      membership_(membership),
      roster_(roster),
      rooms_(rooms),
      presence_(presence),
      scheduler_(loop),
      next_announcement_(clock, [this] { spawn(loop_, announce()); }),
      next_review_(clock, [this] { review(); }) {
  roster.on_rewrite([this] {
    for (const auto& [room_id, audience] : audiences_) {
      for (const auto& [user_id, tabs] : audience->tabs) roster_.put(watcher_roster(room_id), user_id, "");
      if (!membership_.is_alone()) mark(changed_here_, room_id);
    }
  });
  cluster::listen<WatchersChanged>(bus, [this](const WatchersChanged& change, const std::string&) {
    spawn(loop_, recount(change.room_id));
  });
}

void Watchers::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (std::holds_alternative<rooms::Resumed>(event)) on_resync(room);
}

void Watchers::on_resync(const rooms::Room& room) {
  if (!membership_.is_alone()) mark(uncounted_, room.id);
}

void Watchers::add(net::Connection& connection, const std::string& user_id, const std::string& room_id,
                   Detail detail) {
  if (room_watched_by(connection) == room_id)
    return audiences_.at(room_id)->queue->set_detail(places_.at(&connection).in_queue, detail);
  remove(connection);
  auto& audience = audiences_[room_id];
  if (!audience) audience = std::make_shared<Audience>();
  const auto in_queue = audience->queue->add(connection, user_id);
  audience->queue->set_detail(in_queue, detail);
  places_[&connection] = {room_id, in_queue};
  auto& tabs = audience->tabs[user_id];
  tabs.push_back(&connection);
  if (tabs.size() > 1) return;
  roster_.put(watcher_roster(room_id), user_id, "");
  note_watched_room(user_id);
  note_change(room_id);
}

void Watchers::remove(const net::Connection& connection) {
  const auto entry = places_.extract(&connection);
  if (!entry) return;
  const auto& [room_id, in_queue] = entry.mapped();
  const std::string user_id = in_queue->user_id;
  Audience& audience = *audiences_.at(room_id);
  audience.queue->remove(in_queue);
  std::erase(audience.tabs.at(user_id), &connection);
  if (!audience.tabs.at(user_id).empty()) return;
  audience.tabs.erase(user_id);
  if (audience.tabs.empty()) audiences_.erase(room_id);
  roster_.drop(watcher_roster(room_id), user_id);
  note_watched_room(user_id);
  note_change(room_id);
}

void Watchers::remove_user(const std::string& room_id, const std::string& user_id) {
  if (!is_watching(room_id, user_id)) return;
  for (const net::Connection* connection : std::vector(tabs_in(room_id).at(user_id))) remove(*connection);
}

void Watchers::close(const std::string& room_id) {
  for (const std::string& user_id : users_in(room_id)) remove_user(room_id, user_id);
  elsewhere_.erase(room_id);
}

std::string Watchers::room_watched_by(const net::Connection& connection) const {
  const auto place = places_.find(&connection);
  return place == places_.end() ? std::string() : place->second.room_id;
}

const Watchers::Tabs& Watchers::tabs_in(const std::string& room_id) const {
  static const Tabs nobody;
  const auto found = audiences_.find(room_id);
  return found == audiences_.end() ? nobody : found->second->tabs;
}

std::size_t Watchers::count(const std::string& room_id) const {
  const auto others = elsewhere_.find(room_id);
  return tabs_in(room_id).size() + (others == elsewhere_.end() ? 0 : others->second);
}

Task<> Watchers::recount(std::vector<std::string> room_ids) {
  if (room_ids.empty() || !membership_.is_up() || (membership_.is_alone() && elsewhere_.empty())) co_return;
  std::vector<std::string> rosters;
  std::vector<std::int64_t> here;  // the roster has exactly these by the time that it is read
  for (const std::string& room_id : room_ids) {
    rosters.push_back(watcher_roster(room_id));
    here.push_back(std::ssize(tabs_in(room_id)));
  }
  std::vector<std::int64_t> sizes;
  try {
    sizes = co_await live_.roster_sizes(std::move(rosters));
  } catch (const Unavailable&) {
    co_return;
  }
  for (std::size_t i = 0; i < room_ids.size(); ++i) {
    const auto others = static_cast<std::size_t>(std::max<std::int64_t>(0, sizes[i] - here[i]));
    if (std::exchange(elsewhere_[room_ids[i]], others) != others) mark(unannounced_, room_ids[i]);
    if (others == 0) elsewhere_.erase(room_ids[i]);
  }
  if (!elsewhere_.empty() && !next_review_.is_set()) next_review_.set_in(membership_.lease_ms());
}

std::vector<std::string> Watchers::users_in(const std::string& room_id) const {
  std::vector<std::string> user_ids;
  for (const auto& [user_id, tabs] : tabs_in(room_id)) user_ids.push_back(user_id);
  return user_ids;
}

bool Watchers::is_watching(const std::string& room_id, const std::string& user_id) const {
  return tabs_in(room_id).contains(user_id);
}

std::vector<std::string> Watchers::watched_rooms() const {
  std::vector<std::string> room_ids;
  room_ids.reserve(audiences_.size());
  for (const auto& [room_id, audience] : audiences_) room_ids.push_back(room_id);
  return room_ids;
}

void Watchers::send(const std::string& room_id, const net::Frame& frame, FanoutQueue::Filter gets_it) {
  if (const auto found = audiences_.find(room_id); found != audiences_.end())
    scheduler_.send(found->second->queue, frame, std::move(gets_it));
}

void Watchers::send_forms(const std::string& room_id, const std::function<net::Frame(Detail)>& encode) {
  const auto found = audiences_.find(room_id);
  if (found == audiences_.end()) return;
  const std::shared_ptr<FanoutQueue>& queue = found->second->queue;
  const auto form = [&](Detail detail) { return queue->anyone_wants(detail) ? encode(detail) : nullptr; };
  scheduler_.send(queue, form(Detail::full), nullptr, form(Detail::lean));
}

void Watchers::send_now_to(const net::Connection& connection) {
  if (scheduler_.is_idle()) return;
  if (const auto place = places_.find(&connection); place != places_.end())
    audiences_.at(place->second.room_id)->queue->serve(place->second.in_queue);
}

void Watchers::note_watched_room(const std::string& user_id) {
  const OnlineUser* online_user = presence_.find(user_id);
  if (!online_user) return;
  std::string room_id;
  for (const Link& link : online_user->links) {
    if (room_id.empty()) room_id = room_watched_by(*link.connection);
  }
  presence_.set_watched_room(user_id, room_id);
}

// Other nodes hear at once while the room has few watchers here, so that all its members see one count.
void Watchers::note_change(const std::string& room_id) {
  constexpr std::size_t kFew = 50;
  mark(changed_here_, room_id);
  if (membership_.is_alone() || tabs_in(room_id).size() > kFew) return;
  if (const rooms::RoomView room = rooms_.held(room_id))
    cluster::tell_room(bus_, *room, WatchersChanged{room_id});
}

void Watchers::mark(std::set<std::string>& room_ids, const std::string& room_id) {
  room_ids.insert(room_id);
  if (!next_announcement_.is_set()) next_announcement_.set_in(kAnnounceEveryMs);
}

Task<> Watchers::announce() {
  for (const std::string& room_id : std::exchange(changed_here_, {})) {
    if (const rooms::RoomView room = rooms_.held(room_id))
      cluster::tell_room(bus_, *room, WatchersChanged{room_id});
    uncounted_.insert(room_id);
    unannounced_.insert(room_id);
  }
  std::vector<std::string> room_ids(uncounted_.begin(), uncounted_.end());
  uncounted_.clear();
  co_await recount(std::move(room_ids));
  for (const std::string& room_id : std::exchange(unannounced_, {})) {
    if (!may_announce(room_id)) {
      mark(unannounced_, room_id);
    } else if (const rooms::RoomView room = rooms_.held(room_id)) {
      announce_(*room);
    }
  }
}

// Or telling a large crowd how large it is would cost more than telling it the moves.
bool Watchers::may_announce(const std::string& room_id) {
  const auto found = audiences_.find(room_id);
  if (found == audiences_.end()) return true;
  Audience& audience = *found->second;
  if (clock_.now_ms() < audience.quiet_until) return false;
  audience.quiet_until = clock_.now_ms() + static_cast<Ms>(audience.tabs.size() / kAnnouncementsAMs);
  return true;
}

// A node that dies says nothing of its watchers.
void Watchers::review() {
  std::erase_if(elsewhere_, [this](const auto& entry) { return !rooms_.held(entry.first); });
  for (const auto& [room_id, others] : elsewhere_) mark(uncounted_, room_id);
  if (!elsewhere_.empty()) next_review_.set_in(membership_.lease_ms());
}

}  // namespace qiguan::delivery
