#include "server/delivery/fanout_queue.hpp"

#include <utility>

namespace qiguan::delivery {

FanoutQueue::Place FanoutQueue::add(net::Connection& connection, std::string user_id) {
  return members_.insert(members_.end(), {&connection, std::move(user_id), frames_sent_});
}

void FanoutQueue::remove(Place place) {
  serve(place);
  if (place->detail == Detail::lean) --lean_members_;
  members_.erase(place);
}

void FanoutQueue::set_detail(Place place, Detail detail) {
  serve(place);
  if (std::exchange(place->detail, detail) == Detail::lean) --lean_members_;
  if (detail == Detail::lean) ++lean_members_;
}

void FanoutQueue::send(net::Frame frame, Filter gets_it, net::Frame lean) {
  if (members_.empty()) return;
  frames_.push_back({std::move(frame), std::move(lean), std::move(gets_it)});
  ++frames_sent_;
}

void FanoutQueue::serve_next(std::size_t count) {
  for (; count > 0 && is_owed_frames(); --count) serve(members_.begin());
}

void FanoutQueue::serve(Place place) {
  for (; place->frames_had < frames_sent_; ++place->frames_had) {
    const auto& [frame, lean, gets_it] = frames_[frames_.size() - (frames_sent_ - place->frames_had)];
    if (gets_it && !gets_it(place->user_id)) continue;
    place->connection->send(lean && place->detail == Detail::lean ? lean : frame, net::Urgency::later);
  }
  members_.splice(members_.end(), members_, place);
  while (frames_.size() > frames_sent_ - members_.front().frames_had) frames_.pop_front();
}

}  // namespace qiguan::delivery
