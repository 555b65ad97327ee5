#include "server/features/chat/message.hpp"

#include <nlohmann/json.hpp>

#include "server/base/refusal.hpp"

namespace qiguan::chat {

void to_json(nlohmann::json& stored, const Message& message) {
  const User& user = message.user;
  stored = {{"text", message.text},
            {"phrase", message.phrase},
            {"user", {user.id, user.name, user.avatar, user.guest}},
            {"channel", name_of(message.channel)},
            {"at", message.at},
            {"seated", message.seated}};
  if (message.affiliation.club_ids.empty()) return;
  stored["club_ids"] = message.affiliation.club_ids;
  stored["kept_to"] = message.affiliation.kept_to;
}

void from_json(const nlohmann::json& stored, Message& message) {
  const nlohmann::json& user = stored.at("user");
  message = {stored.at("text"),
             stored.at("phrase"),
             {user.at(0), user.at(1), user.at(2), user.at(3)},
             stored.at("channel") == "players" ? Channel::players : Channel::watchers,
             stored.at("at"),
             stored.value("seated", std::vector<std::string>())};
  message.affiliation.club_ids = stored.value("club_ids", std::set<std::string>());
  message.affiliation.kept_to = stored.value("kept_to", "");
}

std::span<const Phrase> quick_phrases() {
  static constexpr Phrase kPhrases[] = {
      {"hello", "你好，请多指教。", "Hello, enjoy the game."},
      {"good_move", "好棋！", "Good move!"},
      {"thinking", "容我想一想。", "Let me think."},
      {"your_turn", "该你走了。", "It is your turn."},
      {"misclick", "不好意思，点错了。", "Sorry, I misclicked."},
      {"thanks", "谢谢！", "Thank you!"},
      {"good_game", "下得好，承让了。", "Well played."},
      {"again", "再来一局？", "Another one?"},
      {"goodbye", "先走了，下次再下。", "I must go. Until next time."},
  };
  return kPhrases;
}

Message phrase_message(std::string_view id) {
  for (const Phrase& phrase : quick_phrases()) {
    if (phrase.id == id) return {std::string(phrase.zh), std::string(id)};
  }
  throw Refusal(Code::bad_request, "There is no such phrase.");
}

std::size_t size_on_wire(Message message) {
  constexpr std::size_t kFieldNames = 100;  // more than the stored form has
  message.affiliation = {};
  return encode(message).size() + kFieldNames;
}

std::string encode(const Message& message) {
  return nlohmann::json(message).dump();
}

std::string encode(const std::vector<Message>& messages) {
  return nlohmann::json(messages).dump();
}

Message decode_message(std::string_view text) {
  return nlohmann::json::parse(text).get<Message>();
}

std::vector<Message> decode_messages(std::string_view text) {
  return nlohmann::json::parse(text).get<std::vector<Message>>();
}

}  // namespace qiguan::chat
