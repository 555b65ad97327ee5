#include "server/delivery/user_notifier.hpp"

namespace qiguan::delivery {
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

}  // namespace

struct UserNotifier::ForRoom {
  static constexpr std::string_view kWireName = "ForOnlookers";
  std::string room_id;
  std::vector<std::string> but_user_ids;
  std::string message;
};

UserNotifier::UserNotifier(Loop& loop, cluster::Bus& bus, const cluster::Membership& membership,
                           rooms::Rooms& rooms, const Presence& presence, Online& online, Watchers& watchers)
    : loop_(loop),
      bus_(bus),
      membership_(membership),
      rooms_(rooms),
      presence_(presence),
      online_(online),
      watchers_(watchers) {
  using From = const std::string&;
  cluster::listen<ForUser>(bus, [this](const ForUser& sent, From) {
    presence_.send(sent.user_id, net::text_frame(sent.message));
  });
  cluster::listen<ForEveryone>(
      bus, [this](const ForEveryone& sent, From) { send_to_everyone_here(sent.message); });
  cluster::listen<ForRoom>(bus, [this](const ForRoom& sent, From) {
    if (const rooms::RoomView room = rooms_.held(sent.room_id)) send_to_room_here(*room, sent);
  });
}

void UserNotifier::send(const std::string& user_id, const std::string& message) {
  presence_.send(user_id, net::text_frame(message));
  tell_nodes_of(user_id, ForUser{user_id, message});
}

Task<> UserNotifier::publish_to_nodes_of(std::string user_id, std::string_view topic, std::string payload) {
  const std::optional<PresenceEntry> entry = co_await online_.find(std::move(user_id));
  if (!entry) co_return;
  for (const std::string& node : entry->nodes) {
    if (node != bus_.node()) bus_.publish(store::node_channel(node), topic, payload);
  }
}

void UserNotifier::send_to_everyone(const std::string& message) {
  send_to_everyone_here(message);
  cluster::tell(bus_, cluster::kBroadcastChannel, ForEveryone{message});
}

void UserNotifier::send_to_everyone_here(const std::string& message) const {
  const net::Frame frame = net::text_frame(message);
  presence_.for_each([&](const OnlineUser& user) {
    for (const Link& link : user.links) link.connection->send(frame, net::Urgency::later);
  });
}

void UserNotifier::send_to_room(const std::string& room_id, std::vector<std::string> but_user_ids,
                                std::string message) {
  spawn(loop_,
        store::if_possible(find_room_and_send({room_id, std::move(but_user_ids), std::move(message)})));
}

Task<> UserNotifier::find_room_and_send(ForRoom sent) {
  const rooms::RoomView room = co_await rooms_.find(sent.room_id);
  if (!room) co_return;
  send_to_room_here(*room, sent);
  cluster::tell_room(bus_, *room, sent);
}

void UserNotifier::send_to_room_here(const rooms::Room& room, const ForRoom& sent) const {
  const net::Frame frame = net::text_frame(sent.message);
  const auto gets_it = [left_out = sent.but_user_ids](const std::string& user_id) {
    return std::ranges::count(left_out, user_id) == 0;
  };
  for (const auto& seat : room.seats) {
    if (seat && gets_it(seat->user.id)) presence_.send(seat->user.id, frame);
  }
  watchers_.send(room.id, frame, gets_it);
}

Task<> UserNotifier::catch_up() {
  if (!membership_.is_alone() && membership_.is_up()) co_await store::if_possible(bus_.catch_up());
}

}  // namespace qiguan::delivery
