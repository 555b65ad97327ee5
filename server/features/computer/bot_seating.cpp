#include "server/features/computer/bot_seating.hpp"

#include <utility>

#include "server/base/bot.hpp"
#include "server/base/random.hpp"

namespace qiguan::computer {

User new_bot(int level) {
  return make_bot(level, random_word(16));
}

Task<rooms::RoomView> BotSeating::add_bot(Asker host, std::string room_id, int level) {
  pool_.require_room_for_bot(host.address);
  rooms::Command command{std::move(host.user_id), rooms::AddBot{new_bot(level)}};
  co_return co_await rooms_.submit(std::move(room_id), std::move(command));
}

Task<rooms::RoomView> BotSeating::play(User user, std::string address, Terms terms, std::optional<int> seat,
                                       int level) {
  co_await seating_.count_opening(user.id);
  pool_.require_room_for_bot(address);
  co_await seating_.make_free(user.id);
  terms.rated = false;  // or a guest would be refused
  rooms::SeatPair pair{{std::move(user), new_bot(level)}};
  if (seat ? *seat == 1 : random_below(2) == 1) std::swap(pair.users[0], pair.users[1]);
  co_return co_await seating_.open(std::move(terms), std::move(pair));
}

}  // namespace qiguan::computer
