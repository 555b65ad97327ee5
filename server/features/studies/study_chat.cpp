#include "server/features/studies/study_chat.hpp"

#include <utility>

#include "server/cluster/messages.hpp"
#include "server/features/studies/study_table.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::studies {
namespace {

// Plain followers share one allowance, so that no crowd of them can silence the leader.
constexpr rpc::ChatRateLimiter::ByteRate kOfSpeaker{.burst = 16'000, .per_second = 1'000};
constexpr rpc::ChatRateLimiter::ByteRate kOfAllFollowers{.burst = 40'000, .per_second = 3'000};

struct SaidInStudy {
  static constexpr std::string_view kWireName = "SaidInStudy";
  std::string study_id;
  std::string message;  // as it is stored
};

}  // namespace

StudyChat::StudyChat(const Clock& clock, store::Database& database, cluster::Bus& bus,
                     delivery::Services& delivery, rpc::ChatRateLimiter& rate, const words::WordList& words,
                     const accounts::SiteRules& rules, chat::Chat& chat)
    : clock_(clock),
      database_(database),
      bus_(bus),
      delivery_(delivery),
      rate_(rate),
      words_(words),
      rules_(rules),
      chat_(chat) {
  cluster::listen<SaidInStudy>(bus, [this](const SaidInStudy& said, const std::string&) {
    if (delivery_.channels.has_members_here(channel_of(said.study_id)))
      send_here(said.study_id, chat::decode_message(said.message));
  });
}

void StudyChat::require_follower(const rpc::Caller& caller, const std::string& study_id) const {
  if (!caller.connection() || !delivery_.channels.is_member(*caller.connection(), channel_of(study_id)))
    throw Refusal(Code::forbidden, "A study's chat is for those who have joined it.");
}

Task<> StudyChat::say(const rpc::Caller& speaker, std::string study_id, std::string text) {
  require_follower(speaker, study_id);
  co_await delivery_.notifier.catch_up();  // an answer must not come before its question, nor escape a mute
  const std::string user_id = speaker.user().id;
  const Role role = co_await database_.read(
      [&](store::Sql& sql) { return role_in(sql, load_head(sql, study_id), user_id); });
  if (speaker.user().guest && !rules_.guests.chat)
    throw Refusal(Code::forbidden, "Guests may not chat here.", "account_needed");
  require_not_muted(speaker.account(), clock_.wall_ms());
  if (role == Role::muted) throw Refusal(Code::muted, "The study's leader has muted you.", "study");

  const chat::Message message{.text = words_.mask(text),
                              .user = speaker.user(),
                              .at = clock_.wall_ms(),
                              .affiliation = speaker.account().affiliation};
  const bool allowed = co_await take_allowance(study_id, message, role > Role::follower);
  if (!allowed) throw Refusal(Code::rate_limited, "Too much is being said in this study; wait a moment.");
  chat_.keep(channel_of(study_id), message);
  if (chat_.on_said) chat_.on_said(speaker, "a study", message.text);
  send_here(study_id, message);
  cluster::tell(bus_, cluster::kBroadcastChannel, SaidInStudy{study_id, chat::encode(message)});
}

Task<std::vector<chat::Message>> StudyChat::history(const rpc::Caller& reader, std::string study_id) {
  require_follower(reader, study_id);
  std::vector<chat::Message> messages = co_await chat_.recent(channel_of(study_id));
  std::erase_if(messages,
                [&](const chat::Message& message) { return !chat::listens_to(reader.account(), message); });
  co_return messages;
}

Task<bool> StudyChat::take_allowance(const std::string& study_id, const chat::Message& message,
                                     bool has_role) {
  const std::size_t bytes = chat::size_on_wire(message);
  const bool has_own = co_await rate_.take_bytes("study-speaker:" + message.user.id, kOfSpeaker, bytes);
  if (!has_own || has_role) co_return has_own;
  co_return co_await rate_.take_bytes("followers-of:" + study_id, kOfAllFollowers, bytes);
}

void StudyChat::send_here(const std::string& study_id, const chat::Message& message) const {
  rpc::JsonWriter out;
  write_line(out.field("type", "study.said").field("study_id", study_id), message);
  const delivery::Presence& presence = delivery_.presence;
  delivery_.channels.send_here(channel_of(study_id), net::text_frame(out.finish()),
                               [&presence, message](const std::string& user_id) {
                                 const delivery::OnlineUser* follower = presence.find(user_id);
                                 return follower && chat::listens_to(follower->account, message);
                               });
}

void write_line(rpc::JsonWriter& out, const chat::Message& message) {
  rpc::add_user(out, "user", message.user);
  out.field("text", message.text).field("at", message.at);
}

}  // namespace qiguan::studies
