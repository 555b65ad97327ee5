#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "server/delivery/channels.hpp"
#include "server/features/accounts/directory.hpp"
#include "server/features/studies/edit.hpp"
#include "server/rpc/chat_rate_limiter.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::studies {

// Studies live in the database alone. No node owns one, so there is nothing to take over or to recover: a
// change is committed, and then published to the study's channel. Tasks throw Refusal or Unavailable.
class Studies {
 public:
  Studies(const Clock& clock, store::Database& database, delivery::Channels& channels,
          rpc::ChatRateLimiter& rate, Worker& analyst, const words::WordList& words,
          accounts::Directory& directory)
      : clock_(clock),
        database_(database),
        channels_(channels),
        rate_(rate),
        analyst_(analyst),
        words_(words),
        directory_(directory) {}

  Task<Study> create(User owner, std::string address, const records::Record& record);
  Task<Study> get(const Account& viewer, std::string id);
  // Only what is cheap to read, for a user who may see the study.
  Task<Head> head(const Account& viewer, std::string id);
  Task<std::vector<Head>> list(std::string owner_id);

  // `cost` is about the bytes that the change sends to each follower, or as much work. `make` runs on the
  // database's thread, and perhaps twice.
  Task<> edit(std::string user_id, std::string id, std::size_t cost, const std::function<void(Edit&)>& make);
  // A user's text as others may read it.
  std::string publishable(const Account& author, const std::string& text) const;

 private:
  Task<> spend(std::string key, rpc::ChatRateLimiter::ByteRate rate, std::size_t bytes);

  const Clock& clock_;
  store::Database& database_;
  delivery::Channels& channels_;
  rpc::ChatRateLimiter& rate_;
  Worker& analyst_;
  const words::WordList& words_;
  accounts::Directory& directory_;
};

}  // namespace qiguan::studies
