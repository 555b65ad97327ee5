#include "server/computer/seating.hpp"

#include <utility>

#include "server/base/bot.hpp"
#include "server/base/random.hpp"
#include "server/rooms/listing.hpp"

namespace qiguan::computer {
namespace {

constexpr TimeControl kDuelClock{.total_ms = 15 * kMinuteMs, .increment_ms = 5 * kSecondMs};

User new_bot(int level) {
  return make_bot(level, random_word(16));
}

bool is_like_duel(const rooms::Room& room, const Terms& terms, std::array<int, 2> levels) {
  return room.is_duel() && room.terms == terms && level_of_bot(room.seats[0]->user.id) == levels[0] &&
         level_of_bot(room.seats[1]->user.id) == levels[1];
}

}  // namespace

Task<rooms::RoomView> Seating::add_bot(std::string host_id, std::string room_id, int level) {
  pool_.require_room_for_bot();
  rooms::Command command{std::move(host_id), rooms::AddBot{new_bot(level)}};
  co_return co_await rooms_.submit(std::move(room_id), std::move(command));
}

Task<rooms::RoomView> Seating::play(User user, Terms terms, std::optional<int> seat, int level) {
  co_await lobby_.count_opening(user.id);
  pool_.require_room_for_bot();
  co_await lobby_.make_free(user.id);
  terms.rated = false;  // or a guest would be refused
  rooms::SeatPair pair{{std::move(user), new_bot(level)}};
  if (seat ? *seat == 1 : random_below(2) == 1) std::swap(pair.users[0], pair.users[1]);
  co_return co_await lobby_.open(std::move(terms), std::move(pair));
}

Task<rooms::RoomView> Seating::duel(Terms terms, std::array<int, 2> levels) {
  terms.clock = kDuelClock;
  terms.rated = terms.is_private = false;
  const Turnstile::Pass pass = co_await one_duel_.enter();
  const std::vector<std::string> entries = co_await live_.listed(rooms::kDuelList, "", max_duels_ + 1);
  for (const std::string& entry : entries) {
    rooms::RoomView room = co_await rooms_.find(rooms::room_id_in(entry));
    if (room && is_like_duel(*room, terms, levels)) co_return room;
  }
  if (entries.size() >= max_duels_)
    throw Refusal(Code::unavailable, "The computer plays itself in as many rooms as it may.",
                  "too_many_duels");
  pool_.require_room_for_bot();
  rooms::SeatPair pair{{new_bot(levels[0]), new_bot(levels[1])}};
  co_return co_await lobby_.open(std::move(terms), std::move(pair));
}

}  // namespace qiguan::computer
