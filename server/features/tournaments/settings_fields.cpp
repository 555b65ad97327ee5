#include "server/features/tournaments/settings_fields.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "common/text/strings.hpp"
#include "common/tournament/standings.hpp"
#include "server/base/unicode.hpp"
#include "server/features/accounts/names.hpp"
#include "server/rooms/room.hpp"
#include "server/rpc/game_fields.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::tournaments {
namespace {

constexpr std::size_t kTiebreakKinds = 7;
constexpr Ms kLatestStart = 9'999'999'999'999;

template <class Enum>
std::optional<Enum> read_choice(const rpc::Fields& fields, const char* name,
                                std::span<const std::string_view> choices) {
  if (!fields.has(name)) return std::nullopt;
  const auto found = std::ranges::find(choices, fields.text(name));
  if (found == choices.end()) throw fields.must_be(name, fmt::format("one of {}", fmt::join(choices, ", ")));
  return static_cast<Enum>(found - choices.begin());
}

std::optional<bool> read_flag(const rpc::Fields& fields, const char* name) {
  return fields.has(name) ? std::optional(fields.flag(name)) : std::nullopt;
}

std::vector<std::string> read_tiebreaks(const rpc::Fields& fields) {
  std::vector<std::string> names = fields.texts("tiebreaks", kTiebreakKinds);
  for (const std::string& name : names) {
    if (tournament::tiebreak_named(name) && std::ranges::count(names, name) == 1) continue;
    throw fields.must_be("tiebreaks",
                         "some of opponents, direct, wins, black_wins, black_games, progressive and "
                         "sonneborn_berger, each once");
  }
  return names;
}

template <class Setting, class Value>
void set_if(Setting& setting, const std::optional<Value>& value) {
  if (value) setting = static_cast<Setting>(*value);
}

}  // namespace

SettingsPatch read_patch(const rpc::Fields& fields) {
  SettingsPatch patch;
  patch.name = fields.optional_text("name");
  if (fields.has("description")) patch.description = rpc::read_remark(fields, "description");
  if (fields.has("game") || fields.has("rule") || fields.has("opening") || fields.has("fen")) {
    patch.terms = rpc::read_terms(fields);
  } else {
    if (fields.has("clock")) patch.clock = rpc::read_clock(fields);
    patch.rated = read_flag(fields, "rated");
    patch.is_private = read_flag(fields, "private");
  }
  patch.system = read_choice<System>(fields, "system", kSystemNames);
  patch.rounds = fields.optional_integer("rounds", 1, kMaxSwissRounds);
  patch.cycles = fields.optional_integer("cycles", 1, 2);
  patch.team_size = fields.optional_integer("team_size", 1, kMaxTeamSize);
  patch.seeding = read_choice<Seeding>(fields, "seeding", kSeedingNames);
  if (fields.has("tiebreaks")) patch.tiebreaks = read_tiebreaks(fields);
  patch.late_entry = read_flag(fields, "late_entry");
  patch.no_show_ms = fields.optional_integer("no_show_ms", kSecondMs, kHourMs);
  patch.delay_ms = fields.optional_integer("delay_ms", 0, kHourMs);
  patch.break_ms = fields.optional_integer("break_ms", 0, 14 * kDayMs);
  patch.starts_at = fields.optional_integer("starts_at", 0, kLatestStart);
  return patch;
}

void screen_texts(SettingsPatch& patch, const Account& author, const words::WordList& words, Ms now_ms) {
  if (patch.name) patch.name = accounts::checked_name(*patch.name, words);
  if (patch.description) patch.description = words.mask(*patch.description);
  if (patch.name || patch.description) require_not_muted(author, now_ms);
}

Settings patched(Settings settings, const SettingsPatch& patch) {
  set_if(settings.name, patch.name);
  set_if(settings.description, patch.description);
  Terms& terms = settings.terms;
  set_if(terms, patch.terms);
  set_if(terms.clock, patch.clock);
  set_if(terms.rated, patch.rated);
  set_if(terms.is_private, patch.is_private);
  terms.rated = rooms::is_rated(terms);
  terms.keep_sides = false;
  terms.undo = false;
  set_if(settings.system, patch.system);
  set_if(settings.swiss_rounds, patch.rounds);
  set_if(settings.cycles, patch.cycles);
  set_if(settings.team_size, patch.team_size);
  set_if(settings.seeding, patch.seeding);
  if (patch.tiebreaks) settings.tiebreaks = patch.tiebreaks;
  set_if(settings.late_entry, patch.late_entry);
  set_if(settings.no_show_ms, patch.no_show_ms);
  set_if(settings.delay_ms, patch.delay_ms);
  set_if(settings.break_ms, patch.break_ms);
  if (settings.system == System::swiss && settings.swiss_rounds == 0)
    throw Refusal(Code::bad_request, "rounds is missing, which a Swiss needs.");
  return settings;
}

std::string checked_team(std::string_view team, const Account& author, const words::WordList& words,
                         Ms now_ms) {
  team = text::trim(team);
  if (team.empty()) return {};
  if (count_characters(team) > kMaxTeamCharacters)
    throw Refusal(Code::bad_request,
                  fmt::format("A team's name has up to {} characters.", kMaxTeamCharacters), "too_long");
  std::string name = accounts::checked_name(team, words);
  require_not_muted(author, now_ms);
  return name;
}

}  // namespace qiguan::tournaments
