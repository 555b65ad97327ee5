#pragma once

#include <string>

#include "server/features/accounts/module.hpp"
#include "server/features/tournaments/director.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::tournaments {

// What the handlers of requests work with. Tasks throw Refusal or Unavailable.
struct Services {
  static constexpr std::int64_t kArbiterRequestsAMinute = 600;
  static constexpr std::int64_t kOwnRequestsAMinute = 30;    // of one who is not the arbiter
  static constexpr std::int64_t kHeavyRequestsAMinute = 20;  // those that pair a round or read a list

  // Before any request that changes a tournament, as each takes a transaction.
  Task<StatePtr> admit(const Caller& caller, std::string id);
  Task<StatePtr> admit_arbiter(const Caller& caller, std::string id);
  Task<> count_heavy_request(const Caller& caller);
  // Adds the tournament as it is now.
  Task<> hand_over(std::string id, JsonWriter& reply);

  const Clock& clock;
  store::Database& database;
  const words::WordList& words;
  accounts::Module& accounts;
  play::Seating& seating;
  Repository& repository;
  Director& director;
};

}  // namespace qiguan::tournaments
