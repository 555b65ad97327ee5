#pragma once

#include <optional>
#include <span>
#include <string>

#include "common/records/write.hpp"
#include "server/archive/battle_table.hpp"

namespace qiguan::replays {

struct Download {
  std::string filename;  // safe in a header
  std::string media_type;
  std::string text;  // in UTF-8, whatever the file's encoding
  records::Format format;

  std::string bytes() const { return records::file_bytes(text, format); }
};

// It ends before any pass, which only a download can hold.
records::Record game_tree_of(const archive::BattleRecord& battle);

// Throws Refusal for a name that is no format.
records::Format format_named(std::string_view name);

// By default in the usual format of the game. Throws Refusal if the format can't hold it.
Download download_of(const archive::BattleRecord& battle, std::optional<records::Format> format);

// Quoted, and defused if a spreadsheet would run it as a formula.
std::string csv_cell(std::string_view text);

// One line a battle, for a spreadsheet.
std::string results_csv(std::span<const archive::BattleRecord> battles, bool with_header);

}  // namespace qiguan::replays
