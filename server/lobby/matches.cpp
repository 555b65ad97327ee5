#include "server/lobby/matches.hpp"

#include "server/rooms/decide.hpp"
#include "server/store/stats_table.hpp"

namespace qiguan::lobby {

Matches::Matches(Loop& loop, Clock& clock, store::Database& database, rooms::Rooms& rooms, Lobby& lobby,
                 const Presence& presence)
    : loop_(loop),
      clock_(clock),
      database_(database),
      rooms_(rooms),
      lobby_(lobby),
      presence_(presence),
      matchmaker_(clock, {.may_meet =
                              [this](const std::string& one, const std::string& other) {
                                return !rooms_.is_paused() && !rooms_.is_full() &&
                                       !presence_.either_blocks(one, other);
                              },
                          .on_pair =
                              [this](const Seeker& first, const Seeker& second) {
                                being_seated_.insert({first.user_id, second.user_id});
                                spawn(loop_, seat(first, second));
                              }}) {}

Task<> Matches::join(User user, Terms terms) {
  if (terms.rated && user.guest) throw rooms::account_needed();
  store::Stats stats;
  try {
    if (database_.is_up()) {
      auto played = co_await database_.read([&](store::Sql& sql) { return find_stats(sql, {user.id}); });
      stats = played[{user.id, terms.game}];
    }
  } catch (const Unavailable&) {
    // Play goes on without the database, at a new player's rating.
  }
  co_await lobby_.make_free(user.id);
  leave(user.id);
  enqueue_if_free({user.id, std::move(terms), stats.points(), stats.side_balance, clock_.now_ms()});
}

void Matches::leave(const std::string& user_id) {
  matchmaker_.remove(user_id);
  being_seated_.erase(user_id);
}

void Matches::on_event(const rooms::Room&, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) leave(seated->user.id);
}

void Matches::enqueue_if_free(Seeker seeker) {
  const Visitor* visitor = presence_.find(seeker.user_id);
  if (visitor && visitor->room_id.empty()) matchmaker_.add(std::move(seeker));
}

Task<> Matches::seat(Seeker first, Seeker second) {
  const Visitor* one = presence_.find(first.user_id);
  const Visitor* other = presence_.find(second.user_id);
  try {
    if (one && other) {
      rooms::SeatPair pair{{one->account.user, other->account.user}};
      const rooms::RoomView room = co_await lobby_.open(first.terms, std::move(pair));
      tell_found_(*room);
      co_return;
    }
  } catch (const Refusal&) {
    // One of them has just taken a seat elsewhere. If that is news to this node, trying again would be in
    // vain.
    if (being_seated_.contains(first.user_id) && being_seated_.contains(second.user_id)) {
      leave(first.user_id);
      leave(second.user_id);
    }
  } catch (const Unavailable&) {
    // If the seats were stored after all, that takes both out of the queue again.
  }
  // Whoever has taken a seat or left meanwhile is no longer among those being seated.
  for (Seeker* seeker : {&first, &second}) {
    if (being_seated_.erase(seeker->user_id) > 0) enqueue_if_free(std::move(*seeker));
  }
}

}  // namespace qiguan::lobby
