#include "server/features/chat/room_chat.hpp"

#include "server/rpc/shapes.hpp"

namespace qiguan::chat {
namespace {

// Each listener gets a copy, so a room carries only so many bytes of chat. A player's allowance is their own,
// so that no crowd can silence them; the watchers share one, of which each gets a part.
constexpr rpc::ChatRateLimiter::ByteRate kOfPlayer{.burst = 16'000, .per_second = 2'000};
constexpr rpc::ChatRateLimiter::ByteRate kOfWatcher{.burst = 5'000, .per_second = 400};
constexpr rpc::ChatRateLimiter::ByteRate kOfAllWatchers{.burst = 10'000, .per_second = 1'500};

struct Said {
  static constexpr std::string_view kWireName = "Said";
  std::string room_id;
  Message message;
};

}  // namespace

RoomChat::RoomChat(cluster::Bus& bus, rooms::Rooms& rooms, delivery::Services& delivery,
                   rpc::ChatRateLimiter& rate, accounts::Directory& directory,
                   const accounts::SiteRules& rules, play::AddressSanctions& sanctions, Chat& chat)
    : bus_(bus),
      rooms_(rooms),
      delivery_(delivery),
      rate_(rate),
      directory_(directory),
      rules_(rules),
      sanctions_(sanctions),
      chat_(chat) {
  cluster::listen<Said>(bus, [this](const Said& said, const std::string&) {
    if (const rooms::RoomView room = rooms_.held(said.room_id)) send_here(*room, said.message);
  });
}

Task<> RoomChat::say(const rpc::Caller& speaker, std::string room_id, Message draft) {
  co_await delivery_.notifier.catch_up();  // an answer must not come before its question, nor escape a mute
  rooms::RoomView room = co_await rooms_.look(room_id);
  const bool inherits_mute = co_await sanctions_.is_muted(room, speaker.user().id);
  bool admin = false;
  if (room->watchers_muted || room->has_muted(speaker.user().id)) {
    admin = co_await directory_.may_act_as_admin(speaker.user());
    room = co_await rooms_.look(room_id);
  }
  const Member member{speaker.account(), is_watching(speaker, room_id), admin, inherits_mute};
  const Message message = chat_.compose(*room, member, rules_.guests, std::move(draft));
  const bool allowed = co_await take_allowance(room_id, message);
  if (!allowed) throw Refusal(Code::rate_limited, "Too much is being said in this room; wait a moment.");
  chat_.keep(room_id, message);
  if (chat_.on_said)
    chat_.on_said(speaker, room->terms.is_private ? "a private room" : room_id, message.text);
  send_here(*room, message);
  cluster::tell_room(bus_, *room, Said{room_id, message});
}

Task<std::vector<Message>> RoomChat::history(const rpc::Caller& reader, std::string room_id) {
  std::vector<Message> messages = co_await chat_.recent(room_id);
  const rooms::RoomView room = co_await rooms_.look(room_id);
  require_member(*room, {reader.account(), is_watching(reader, room_id)});
  std::erase_if(messages,
                [&](const Message& message) { return !may_read_later(*room, reader.account(), message); });
  co_return messages;
}

bool RoomChat::is_watching(const rpc::Caller& caller, const std::string& room_id) const {
  return caller.connection() && delivery_.watchers.room_watched_by(*caller.connection()) == room_id;
}

Task<bool> RoomChat::take_allowance(const std::string& room_id, const Message& message) {
  const std::size_t bytes = size_on_wire(message);
  if (message.channel == Channel::players)
    co_return co_await rate_.take_bytes("player:" + message.user.id, kOfPlayer, bytes);
  const bool has_share = co_await rate_.take_bytes("watcher:" + message.user.id, kOfWatcher, bytes);
  if (!has_share) co_return false;
  co_return co_await rate_.take_bytes("watchers-of:" + room_id, kOfAllWatchers, bytes);
}

void RoomChat::send_here(const rooms::Room& room, const Message& message) const {
  rpc::JsonWriter out;
  write_message(out.field("type", "chat.message").field("room_id", room.id), message);
  const net::Frame frame = net::text_frame(out.finish());
  const delivery::Presence& presence = delivery_.presence;
  for (const auto& seat : room.seats) {
    const delivery::OnlineUser* player = seat ? presence.find(seat->user.id) : nullptr;
    if (player && may_hear(room, player->account, message)) presence.send(seat->user.id, frame);
  }
  delivery_.watchers.send(room.id, frame, [&presence, message](const std::string& user_id) {
    const delivery::OnlineUser* watcher = presence.find(user_id);
    return watcher && listens_to(watcher->account, message);
  });
}

void write_message(rpc::JsonWriter& out, const Message& message) {
  rpc::add_user(out, "user", message.user);
  out.field("text", message.text).field("phrase", rpc::unless_empty(message.phrase));
  out.field("channel", name_of(message.channel)).field("at", message.at);
}

}  // namespace qiguan::chat
