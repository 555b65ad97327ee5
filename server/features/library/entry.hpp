#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/record.hpp"
#include "server/features/library/summary.hpp"

namespace qiguan::library {

// What the index needs of a game.
struct Outline {
  Summary summary;
  std::string start;      // empty for the standard start
  std::string main_line;  // moves between spaces
};

// A game as the database keeps it.
struct Entry {
  Outline outline;
  std::string fingerprint;  // equal for duplicates
  std::string text;         // the whole record, as JSON
};

// Leaves the id, the owner and the time unset. Throws records::RecordError for a game past the limits.
Entry entry_of(const records::Record& record);
// Makes it the duplicate only of a game that is the same in every tag and mark too.
void use_exact_fingerprint(Entry& entry);
// Whether a list would have nothing to call it by.
bool is_untitled(const records::Record& record);
records::Record record_in(std::string_view entry_text);

// About what a comment and some tags or marks add to a reply.
std::size_t note_bytes(std::string_view comment, const std::vector<records::Tag>& tags);

// Text as searches compare it: without case, width or blanks, and in simplified Chinese characters.
std::string search_form(std::string_view text);

}  // namespace qiguan::library
