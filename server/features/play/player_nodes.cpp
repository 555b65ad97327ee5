#include "server/features/play/player_nodes.hpp"

#include "server/base/bot.hpp"

namespace qiguan::play {
namespace {

struct SeatTaken {
  static constexpr std::string_view kWireName = "SeatTaken";
  std::string room_id;
  std::string user_id;
  std::string type;  // of the event that hands the room over, if any
};

}  // namespace

PlayerNodes::PlayerNodes(Loop& loop, cluster::Bus& bus, rooms::Rooms& rooms,
                         const delivery::Presence& presence, delivery::UserNotifier& notifier,
                         const Broadcaster& broadcaster)
    : loop_(loop), rooms_(rooms), presence_(presence), notifier_(notifier), broadcaster_(broadcaster) {
  cluster::listen<SeatTaken>(bus, [this](const SeatTaken& taken, const std::string&) {
    spawn(loop_, store::if_possible(follow(taken.room_id, taken.user_id, taken.type)));
  });
}

void PlayerNodes::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event))
    notifier_.tell_nodes_of(seated->user.id, SeatTaken{room.id, seated->user.id});
  // The room may have been lost for a while, in which its players came back and found none.
  if (const auto* resumed = std::get_if<rooms::Resumed>(&event); resumed && resumed->by_new_owner) {
    for (const auto& seat : room.seats) {
      if (seat && !is_bot(seat->user))
        notifier_.tell_nodes_of(seat->user.id, SeatTaken{room.id, seat->user.id});
    }
  }
}

void PlayerNodes::send_room(const rooms::Room& room, const std::string& user_id, const std::string& type) {
  broadcaster_.send_room(room, user_id, type);
  notifier_.tell_nodes_of(user_id, SeatTaken{room.id, user_id, type});
}

Task<> PlayerNodes::follow(std::string room_id, std::string user_id, std::string type) {
  if (!presence_.is_here(user_id)) co_return;
  const rooms::RoomView room = co_await rooms_.follow(std::move(room_id));
  if (room && !type.empty() && room->seat_of(user_id)) broadcaster_.send_room(*room, user_id, type);
}

}  // namespace qiguan::play
