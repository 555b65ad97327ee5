#include "server/protocol/courier.hpp"

#include "server/cluster/messages.hpp"

namespace qiguan::protocol {
namespace {

struct ForUser {
  static constexpr std::string_view kWireName = "ForUser";
  std::string user_id;
  std::string message;
};
struct ForEveryone {
  static constexpr std::string_view kWireName = "ForEveryone";
  std::string message;
};
struct ForOnlookers {
  static constexpr std::string_view kWireName = "ForOnlookers";
  std::string room_id;
  std::vector<std::string> but_user_ids;
  std::string message;
};
struct Said {
  static constexpr std::string_view kWireName = "Said";
  std::string room_id;
  chat::Message message;
};
struct SeatTaken {
  static constexpr std::string_view kWireName = "SeatTaken";
  std::string room_id;
  std::string user_id;
  std::string type;  // of the event that hands the room over, if any
};

}  // namespace

Courier::Courier(Loop& loop, cluster::Bus& bus, const cluster::Membership& membership, rooms::Rooms& rooms,
                 const lobby::Presence& presence, lobby::Online& online, const Broadcaster& broadcaster)
    : loop_(loop),
      bus_(bus),
      membership_(membership),
      rooms_(rooms),
      presence_(presence),
      online_(online),
      broadcaster_(broadcaster) {
  using From = const std::string&;
  cluster::listen<ForUser>(bus, [this](const ForUser& sent, From) {
    presence_.send(sent.user_id, net::text_frame(sent.message));
  });
  cluster::listen<ForEveryone>(
      bus, [this](const ForEveryone& sent, From) { broadcaster_.send_to_everyone(sent.message); });
  cluster::listen<ForOnlookers>(bus, [this](const ForOnlookers& sent, From) {
    if (const rooms::RoomView room = rooms_.held(sent.room_id))
      broadcaster_.send_to_members_but(*room, sent.but_user_ids, sent.message);
  });
  cluster::listen<Said>(bus, [this](const Said& said, From) {
    if (const rooms::RoomView room = rooms_.held(said.room_id)) broadcaster_.send_chat(*room, said.message);
  });
  cluster::listen<SeatTaken>(bus, [this](const SeatTaken& taken, From) {
    spawn(loop_, store::if_possible(take_seat(taken.room_id, taken.user_id, taken.type)));
  });
}

template <class Message>
void Courier::tell_nodes_of(const std::string& user_id, const Message& message) {
  if (membership_.is_alone()) return;
  spawn(loop_,
        store::if_possible(tell_nodes_of(user_id, std::string(Message::kWireName), packing::pack(message))));
}

Task<> Courier::tell_nodes_of(std::string user_id, std::string topic, std::string payload) {
  const std::optional<lobby::Sighting> sighting = co_await online_.find(std::move(user_id));
  if (!sighting) co_return;
  for (const std::string& node : sighting->nodes) {
    if (node != bus_.node()) bus_.publish(store::node_channel(node), topic, payload);
  }
}

void Courier::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event))
    tell_nodes_of(seated->user.id, SeatTaken{room.id, seated->user.id});
  // The room may have been lost for a while, in which its players came back and found none.
  if (const auto* resumed = std::get_if<rooms::Resumed>(&event); resumed && resumed->by_new_owner) {
    for (const auto& seat : room.seats) {
      if (seat && !is_bot(seat->user)) tell_nodes_of(seat->user.id, SeatTaken{room.id, seat->user.id});
    }
  }
}

Task<> Courier::take_seat(std::string room_id, std::string user_id, std::string type) {
  if (!presence_.is_here(user_id)) co_return;
  const rooms::RoomView room = co_await rooms_.follow(std::move(room_id));
  if (room && !type.empty() && room->seat_of(user_id)) broadcaster_.hand_over(*room, user_id, type);
}

Task<> Courier::catch_up() {
  if (!membership_.is_alone() && membership_.is_up()) co_await store::if_possible(bus_.catch_up());
}

void Courier::send(const std::string& user_id, const std::string& message) {
  presence_.send(user_id, net::text_frame(message));
  tell_nodes_of(user_id, ForUser{user_id, message});
}

void Courier::send_to_everyone(const std::string& message) {
  broadcaster_.send_to_everyone(message);
  cluster::tell(bus_, cluster::kHallChannel, ForEveryone{message});
}

void Courier::send_chat(const rooms::Room& room, const chat::Message& message) {
  broadcaster_.send_chat(room, message);
  cluster::tell_room(bus_, room, Said{room.id, message});
}

// The players may have left the room by now, so they are told apart from it.
void Courier::send_ratings(const store::BattleHead& battle) {
  JsonWriter out;
  write_ratings(
      out.field("type", "battle.rated").field("room_id", battle.room_id).field("battle_id", battle.id),
      battle);
  const std::string message = out.finish();
  for (const User& player : battle.players) send(player.id, message);
  spawn(loop_, store::if_possible(send_ratings_to_room(battle, message)));
}

Task<> Courier::send_ratings_to_room(store::BattleHead battle, std::string message) {
  const rooms::RoomView room = co_await rooms_.find(battle.room_id);
  if (!room) co_return;
  const ForOnlookers sent{room->id, {battle.players[0].id, battle.players[1].id}, std::move(message)};
  broadcaster_.send_to_members_but(*room, sent.but_user_ids, sent.message);
  cluster::tell_room(bus_, *room, sent);
}

void Courier::send_seats(const rooms::Room& room, const std::string& type) {
  for (const auto& seat : room.seats) {
    if (seat) send_seat(room, seat->user.id, type);
  }
}

void Courier::send_seat(const rooms::Room& room, const std::string& user_id, const std::string& type) {
  broadcaster_.hand_over(room, user_id, type);
  tell_nodes_of(user_id, SeatTaken{room.id, user_id, type});
}

}  // namespace qiguan::protocol
