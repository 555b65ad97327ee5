#pragma once

#include <string>
#include <vector>

#include "server/delivery/services.hpp"
#include "server/features/accounts/site_rules.hpp"
#include "server/features/chat/chat.hpp"
#include "server/rpc/caller.hpp"
#include "server/rpc/chat_rate_limiter.hpp"
#include "server/rpc/json_writer.hpp"
#include "server/store/database.hpp"

namespace qiguan::studies {

// What a study's followers say. Who hears whom is decided as in a room. Tasks throw Refusal or Unavailable.
class StudyChat {
 public:
  StudyChat(const Clock& clock, store::Database& database, cluster::Bus& bus, delivery::Services& delivery,
            rpc::ChatRateLimiter& rate, const words::WordList& words, const accounts::SiteRules& rules,
            chat::Chat& chat);

  Task<> say(const rpc::Caller& speaker, std::string study_id, std::string text);
  // Oldest first.
  Task<std::vector<chat::Message>> history(const rpc::Caller& reader, std::string study_id);

 private:
  void require_follower(const rpc::Caller& caller, const std::string& study_id) const;
  Task<bool> take_allowance(const std::string& study_id, const chat::Message& message, bool has_role);
  void send_here(const std::string& study_id, const chat::Message& message) const;

  const Clock& clock_;
  store::Database& database_;
  cluster::Bus& bus_;
  delivery::Services& delivery_;
  rpc::ChatRateLimiter& rate_;
  const words::WordList& words_;
  const accounts::SiteRules& rules_;
  chat::Chat& chat_;
};

void write_line(rpc::JsonWriter& out, const chat::Message& message);

}  // namespace qiguan::studies
