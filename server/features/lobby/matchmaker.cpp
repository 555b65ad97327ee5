#include "server/features/lobby/matchmaker.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "server/base/random.hpp"

namespace qiguan::lobby {
namespace {

// On each side of a seeker; enough to get past those whom they have blocked.
constexpr int kNeighboursToTry = 8;

}  // namespace

Matchmaker::Matchmaker(Clock& clock, Options options)
    : clock_(clock), options_(std::move(options)), next_round_(clock, [this] { try_all(); }) {}

Matchmaker::QueueKey Matchmaker::key_of(const Terms& terms) {
  const TimeControl& clock = terms.clock;
  return {terms.game,     terms.rule,         terms.opening, terms.rated,
          clock.total_ms, clock.increment_ms, clock.move_ms, clock.byoyomi_ms};
}

void Matchmaker::add(Seeker seeker) {
  const std::string user_id = seeker.user_id;
  remove(user_id);
  Queue& queue = queues_[key_of(seeker.terms)];
  const std::int64_t points = seeker.points;
  places_[user_id] = queue.emplace(points, std::move(seeker));
  if (!next_round_.is_set()) next_round_.set_in(kSecondMs);
  try_to_pair(user_id);
}

void Matchmaker::remove(const std::string& user_id) {
  const auto place = places_.extract(user_id);
  if (!place) return;
  const auto queue = queues_.find(key_of(place.mapped()->second.terms));
  queue->second.erase(place.mapped());
  if (queue->second.empty()) queues_.erase(queue);
}

std::vector<std::string> Matchmaker::longest_waiting(const Terms& terms, std::size_t limit) const {
  const auto queue = queues_.find(key_of(terms));
  if (queue == queues_.end()) return {};
  std::multimap<Ms, std::string> by_arrival;
  for (const auto& [points, seeker] : queue->second) by_arrival.emplace(seeker.since, seeker.user_id);
  std::vector<std::string> user_ids;
  for (auto next = by_arrival.begin(); next != by_arrival.end() && user_ids.size() < limit; ++next)
    user_ids.push_back(next->second);
  return user_ids;
}

void Matchmaker::try_to_pair(const std::string& user_id) {
  const auto place = places_.at(user_id);
  const Seeker& seeker = place->second;
  const Queue& queue = queues_.at(key_of(seeker.terms));
  const Seeker* nearest = nullptr;
  const auto distance = [&](const Seeker& other) { return std::abs(other.points - seeker.points); };
  const auto consider = [&](const Seeker& other) {
    const Ms longer_wait = clock_.now_ms() - std::min(seeker.since, other.since);
    if (distance(other) > kFirstReach + kReachASecond * longer_wait / kSecondMs) return;
    if ((!nearest || distance(other) < distance(*nearest)) && options_.may_meet(user_id, other.user_id))
      nearest = &other;
  };
  auto below = place;
  auto above = std::next(place);
  for (int step = 0; step < kNeighboursToTry; ++step) {
    if (below != queue.begin()) consider((--below)->second);
    if (above != queue.end()) consider((above++)->second);
  }
  if (!nearest) return;

  Seeker first = seeker;
  Seeker second = *nearest;
  const bool swap = first.side_balance == second.side_balance ? random_below(2) == 0
                                                              : first.side_balance > second.side_balance;
  if (swap) std::swap(first, second);
  remove(first.user_id);
  remove(second.user_id);
  options_.on_pair(first, second);
}

void Matchmaker::try_all() {
  std::vector<std::pair<Ms, std::string>> longest_waiting_first;
  for (const auto& [key, queue] : queues_) {
    if (queue.size() == 1) continue;  // only those who are alone in their queue can pile up
    for (const auto& [points, seeker] : queue)
      longest_waiting_first.emplace_back(seeker.since, seeker.user_id);
  }
  std::ranges::sort(longest_waiting_first);
  for (const auto& [since, user_id] : longest_waiting_first) {
    if (has(user_id)) try_to_pair(user_id);
  }
  if (!places_.empty()) next_round_.set_in(kSecondMs);
}

}  // namespace qiguan::lobby
