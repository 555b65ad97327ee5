#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

// Each listener gets a copy, so a room carries only so many bytes of chat.
Task<> take_allowance(Call& call, std::string room_id, const chat::Message& message) {
  lobby::Speech& speech = call.hall.speech;
  const std::size_t bytes = size_on_wire(message);
  Task<bool> taking = message.channel == chat::Channel::players
                          ? speech.take_as_player(message.user.id, bytes)
                          : speech.take_as_watcher(message.user.id, std::move(room_id), bytes);
  const bool allowed = co_await std::move(taking);
  if (!allowed) throw Refusal(Code::rate_limited, "Too much is being said in this room; wait a moment.");
}

Task<> say(Call& call, std::string room_id, chat::Message draft) {
  co_await call.hall.courier.catch_up();  // an answer must not come before its question, nor escape a mute
  rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  const bool inherits_mute = co_await call.hall.gallery.sanctions().is_muted(room, call.user().id);
  bool admin = false;
  if (room->watchers_muted || room->has_muted(call.user().id)) {
    admin = co_await is_admin(call);
    room = co_await call.hall.rooms.look(room_id);
  }
  const chat::Member speaker{call.visitor->account, is_watching(call, room_id), admin, inherits_mute};
  const chat::Message message =
      call.hall.chat.compose(*room, speaker, call.hall.moderation.guest_rights(), std::move(draft));
  if (call.hall.site.limits_enabled) co_await take_allowance(call, room_id, message);
  call.hall.chat.keep(room_id, message);
  call.hall.courier.send_chat(*room, message);
}

Task<> show_history(Call& call, std::string room_id) {
  std::vector<chat::Message> messages = co_await call.hall.chat.recent(room_id);
  const rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  const store::Account& listener = call.visitor->account;
  chat::require_member(*room, {listener, is_watching(call, room_id)});
  std::erase_if(messages,
                [&](const chat::Message& message) { return !may_read_later(*room, listener, message); });
  call.reply.objects("messages", messages,
                     [&](const chat::Message& message) { write_chat(call.reply, message); });
}

Task<> list_phrases(Call& call) {
  const auto phrases = chat::quick_phrases();
  call.reply.objects("phrases", phrases, [&](const chat::Phrase& phrase) {
    call.reply.field("id", phrase.id).field("zh", phrase.zh).field("en", phrase.en);
  });
  co_return;
}

Task<> file_report(Call& call, std::string user_id, std::string room_id, std::string reason) {
  const std::string id =
      co_await call.hall.reports.file(call.user(), call.session.caller().address, user_id, room_id, reason);
  call.reply.field("report_id", id);
}

}  // namespace

Task<> chat_send(Call& call, const Fields& fields) {
  if (fields.has("phrase"))
    return say(call, fields.text("room_id"), chat::phrase_message(fields.text("phrase")));
  return say(call, fields.text("room_id"), {chat::checked_text(fields.text("text", net::kMaxMessageBytes))});
}

Task<> chat_history(Call& call, const Fields& fields) {
  return show_history(call, fields.text("room_id"));
}

Task<> chat_phrases(Call& call, const Fields&) {
  return list_phrases(call);
}

Task<> report_send(Call& call, const Fields& fields) {
  return file_report(call, fields.text("user_id"), fields.has("room_id") ? fields.text("room_id") : "",
                     chat::checked_text(fields.text("reason", net::kMaxMessageBytes)));
}

}  // namespace qiguan::protocol::requests
