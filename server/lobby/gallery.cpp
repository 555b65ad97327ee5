#include "server/lobby/gallery.hpp"

#include <utility>

namespace qiguan::lobby {

Gallery::Gallery(Clock& clock)
    : next_announcement_(clock, [this] {
        for (const std::string& room_id : std::exchange(unannounced_, {})) announce_(room_id);
      }) {}

void Gallery::add(net::Connection& connection, const std::string& user_id, const std::string& room_id) {
  if (room_watched_by(connection) == room_id) return;
  remove(connection);
  places_[&connection] = {room_id, user_id};
  auto& tabs = crowds_[room_id][user_id];
  tabs.push_back(&connection);
  if (tabs.size() == 1) count_changed(room_id);
}

void Gallery::remove(const net::Connection& connection) {
  const auto entry = places_.extract(&connection);
  if (!entry) return;
  const auto& [room_id, user_id] = entry.mapped();
  Crowd& crowd = crowds_.at(room_id);
  std::erase(crowd.at(user_id), &connection);
  if (!crowd.at(user_id).empty()) return;
  crowd.erase(user_id);
  if (crowd.empty()) crowds_.erase(room_id);
  count_changed(room_id);
}

void Gallery::remove_user(const std::string& room_id, const std::string& user_id) {
  if (!is_watching(room_id, user_id)) return;
  for (const net::Connection* connection : std::vector(crowds_.at(room_id).at(user_id))) remove(*connection);
}

void Gallery::close(const std::string& room_id) {
  unannounced_.erase(room_id);
  const auto crowd = crowds_.extract(room_id);
  if (!crowd) return;
  for (const auto& [user_id, tabs] : crowd.mapped()) {
    for (const net::Connection* connection : tabs) places_.erase(connection);
  }
}

std::string Gallery::room_watched_by(const net::Connection& connection) const {
  const auto place = places_.find(&connection);
  return place == places_.end() ? std::string() : place->second.room_id;
}

const Gallery::Crowd& Gallery::crowd_of(const std::string& room_id) const {
  static const Crowd nobody;
  const auto crowd = crowds_.find(room_id);
  return crowd == crowds_.end() ? nobody : crowd->second;
}

std::size_t Gallery::count(const std::string& room_id) const {
  return crowd_of(room_id).size();
}

Page<std::string> Gallery::watchers(const std::string& room_id, const PageRequest& page) const {
  return page_of_map(crowd_of(room_id), page, [](const auto& entry) { return entry.first; });
}

bool Gallery::is_watching(const std::string& room_id, const std::string& user_id) const {
  return crowd_of(room_id).contains(user_id);
}

std::vector<std::string> Gallery::watched_rooms() const {
  std::vector<std::string> room_ids;
  room_ids.reserve(crowds_.size());
  for (const auto& [room_id, crowd] : crowds_) room_ids.push_back(room_id);
  return room_ids;
}

void Gallery::send(const std::string& room_id, const net::Frame& frame,
                   const std::function<bool(const std::string&)>& gets_it) const {
  for (const auto& [user_id, tabs] : crowd_of(room_id)) {
    if (gets_it && !gets_it(user_id)) continue;
    for (net::Connection* connection : tabs) connection->send(frame, net::Urgency::later);
  }
}

void Gallery::count_changed(const std::string& room_id) {
  unannounced_.insert(room_id);
  if (!next_announcement_.is_set()) next_announcement_.set_in(kAnnounceEveryMs);
}

}  // namespace qiguan::lobby
