#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/base/account.hpp"
#include "server/features/tournaments/change.hpp"

// Who plays in a tournament, and who arbitrates it.

namespace qiguan::tournaments {

struct Candidate {
  Account account;
  std::int64_t rating = 0;
  std::optional<std::string> team;
  // These two bind an arbiter who enters them.
  bool takes_invite = true;
  bool has_withdrawn_twice = false;
};

// Enters or restores them, or changes their team. A refusal leaves the change as it was.
void enter(Change& change, const Candidate& candidate);
void withdraw(Change& change, const std::string& user_id);
// Nothing takes it back.
void grant_bye(Change& change, const std::string& user_id, std::optional<int> points);
void set_lineup(Change& change, const std::string& team, const std::vector<std::string>& user_ids);

void add_arbiter(Change& change, const Account& account);
void remove_arbiter(Change& change, const std::string& user_id);
// For a user who is being erased. A tournament does not outlive its last arbiter.
void remove_user(Change& change, const std::string& user_id);

void require_entries_fit(const Tournament& tournament);
// For whatever the next round's pairing rests on.
void discard_draft(Change& change);

}  // namespace qiguan::tournaments
