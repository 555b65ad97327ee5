#include "server/features/chat/module.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::chat {
namespace {

struct Say {
  std::string room_id;
  Message draft;
};

Say parse_say(const Fields& fields) {
  return {fields.text("room_id"), fields.has("phrase") ? phrase_message(fields.text("phrase"))
                                                       : Message{rpc::read_text(fields, "text")}};
}

Task<> say(play::WatchIds& watch_ids, RoomChat& room_chat, Caller& caller, const Say& request, JsonWriter&) {
  const std::string room_id = co_await watch_ids.resolve(caller, request.room_id);
  co_await room_chat.say(caller, room_id, request.draft);
}

Task<> show_history(play::WatchIds& watch_ids, RoomChat& room_chat, Caller& caller, const std::string& id,
                    JsonWriter& reply) {
  const std::string room_id = co_await watch_ids.resolve(caller, id);
  const std::vector<Message> messages = co_await room_chat.history(caller, room_id);
  reply.objects("messages", messages, [&](const Message& message) { write_message(reply, message); });
}

void list_phrases(Caller&, NoFields, JsonWriter& reply) {
  const auto phrases = quick_phrases();
  reply.objects("phrases", phrases, [&](const Phrase& phrase) {
    reply.field("id", phrase.id).field("zh", phrase.zh).field("en", phrase.en);
  });
}

}  // namespace

void Module::install(Registry& registry) {
  registry.route({"chat.send", Access::user, Order::sequential, RateClass::chat}, parse_say, say, watch_ids_,
                 room_chat_);
  registry.route({"chat.history", Access::user, Order::concurrent}, rpc::text_field("room_id"), show_history,
                 watch_ids_, room_chat_);
  registry.route({"chat.phrases", Access::user, Order::concurrent}, rpc::no_fields, list_phrases);
}

}  // namespace qiguan::chat
