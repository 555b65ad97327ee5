#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// A list of players as organisers paste it from a spreadsheet, a document or a group chat.

namespace qiguan::tournaments {

inline constexpr std::size_t kMaxListLines = 1000;

struct Reading {
  std::string name;
  std::string team;
};

struct ListLine {
  std::size_t number = 0;  // from 1
  std::string text;
  // The likeliest first. A name may have digits, commas and blanks of its own, so only the accounts can
  // decide.
  std::vector<Reading> readings;
};

// Without its blank lines. Takes valid UTF-8, and throws Refusal past the limit.
std::vector<ListLine> read_entry_list(std::string_view pasted);

}  // namespace qiguan::tournaments
