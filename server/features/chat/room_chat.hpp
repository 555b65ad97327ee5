#pragma once

#include <string>
#include <vector>

#include "server/delivery/services.hpp"
#include "server/features/accounts/directory.hpp"
#include "server/features/accounts/site_rules.hpp"
#include "server/features/chat/chat.hpp"
#include "server/features/play/address_sanctions.hpp"
#include "server/rpc/caller.hpp"
#include "server/rpc/chat_rate_limiter.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::chat {

// Carries a message from its speaker to the room's members on all nodes. Tasks throw Refusal or Unavailable.
class RoomChat {
 public:
  RoomChat(cluster::Bus& bus, rooms::Rooms& rooms, delivery::Services& delivery, rpc::ChatRateLimiter& rate,
           accounts::Directory& directory, const accounts::SiteRules& rules,
           play::AddressSanctions& sanctions, Chat& chat);

  // `draft` has its text or phrase.
  Task<> say(const rpc::Caller& speaker, std::string room_id, Message draft);
  // What the reader may see of the recent messages, oldest first.
  Task<std::vector<Message>> history(const rpc::Caller& reader, std::string room_id);

 private:
  bool is_watching(const rpc::Caller& caller, const std::string& room_id) const;
  Task<bool> take_allowance(const std::string& room_id, const Message& message);
  void send_here(const rooms::Room& room, const Message& message) const;

  cluster::Bus& bus_;
  rooms::Rooms& rooms_;
  delivery::Services& delivery_;
  rpc::ChatRateLimiter& rate_;
  accounts::Directory& directory_;
  const accounts::SiteRules& rules_;
  play::AddressSanctions& sanctions_;
  Chat& chat_;
};

void write_message(rpc::JsonWriter& out, const Message& message);

}  // namespace qiguan::chat
