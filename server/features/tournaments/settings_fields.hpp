#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/base/account.hpp"
#include "server/features/tournaments/tournament.hpp"
#include "server/rpc/fields.hpp"
#include "server/words/word_list.hpp"

// What arbiters and players write. These throw Refusal.

namespace qiguan::tournaments {

inline constexpr std::size_t kMaxTeamCharacters = 20;

// The settings that a request names.
struct SettingsPatch {
  std::optional<std::string> name;
  std::optional<std::string> description;
  std::optional<Terms> terms;
  std::optional<TimeControl> clock;  // these three count where `terms` is absent
  std::optional<bool> rated;
  std::optional<bool> is_private;
  std::optional<System> system;
  std::optional<std::int64_t> rounds;
  std::optional<std::int64_t> cycles;
  std::optional<std::int64_t> team_size;
  std::optional<Seeding> seeding;
  std::optional<std::vector<std::string>> tiebreaks;
  std::optional<bool> late_entry;
  std::optional<Ms> no_show_ms;
  std::optional<Ms> delay_ms;
  std::optional<Ms> break_ms;
  std::optional<Ms> starts_at;
};

SettingsPatch read_patch(const rpc::Fields& fields);
// Puts its texts through the word filter, unless their author is muted.
void screen_texts(SettingsPatch& patch, const Account& author, const words::WordList& words, Ms now_ms);
Settings patched(Settings settings, const SettingsPatch& patch);

// Without the blanks at its ends. It may be empty.
std::string checked_team(std::string_view team, const Account& author, const words::WordList& words,
                         Ms now_ms);

}  // namespace qiguan::tournaments
