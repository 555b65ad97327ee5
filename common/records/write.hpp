#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/record.hpp"
#include "common/records/record_error.hpp"

namespace qiguan::records {

enum class Format : std::uint8_t { pgn, pgn_wxf, pgn_iccs, dhtmlxq, sgf, json, pgn_gbk };

// `pgn`, `pgn-wxf`, `pgn-iccs`, `pgn-gbk`, `dhtmlxq`, `sgf`, `json` or an alias such as `ubb`, in any letter
// case.
std::optional<Format> format_named(std::string_view name);
std::string_view name_of(Format format);
std::string_view file_extension(Format format);  // without the dot
std::string_view media_type(Format format);      // a whole Content-Type value

bool fits(Format format, std::string_view game);
// The formats that can hold a game, its default first.
std::vector<Format> formats_for(std::string_view game);
Format default_format(std::string_view game);

// The text of a file of one game, in UTF-8. Throws RecordError if the format does not fit the game, or if the
// record's start position or one of its moves is impossible.
std::string write(const Record& record, Format format);

// Written text as the bytes of its file: in GBK for `pgn-gbk`, whose text has no other characters, and else
// unchanged.
std::string file_bytes(std::string text, Format format);

// A file of several games, piece by piece, so that only one game need be in memory.
class FileWriter {
 public:
  explicit FileWriter(Format format) : format_(format) {}

  // The text to append for one more game. Throws as write() does, and then the file is unchanged.
  std::string add(const Record& record);
  // The text that ends the file; empty if no game was added.
  std::string finish() const;

  Format format() const { return format_; }

 private:
  Format format_;
  std::string game_;  // of the games so far
};

}  // namespace qiguan::records
