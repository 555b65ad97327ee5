#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/records/record.hpp"
#include "common/records/record_error.hpp"
#include "common/text/byte_source.hpp"

namespace qiguan::records {

// A game that could not be read, or a file without a game.
struct Broken {
  std::size_t game = 0;  // its place in the file, from 1; 0 when the whole file is meant
  std::string message;   // names the game, the move and the cause
  Fault fault = Fault::malformed;
  std::size_t line = 0;  // this and the next count from 1, and are 0 where unknown
  std::size_t ply = 0;
  std::string entry_name;  // as Reader::entry_name(); the message begins with it
};

using Entry = std::variant<Record, Broken>;

class RecordFile;
class ZipEntries;

// Reads a file of any record format and encoding, or a zip archive of such files, one game at a time.
// Exceptions of the source pass through.
class Reader {
 public:
  explicit Reader(text::ByteSource source);
  ~Reader();

  // Nothing after the last game. There is always at least one entry.
  std::optional<Entry> next();

  // Where in a zip archive the last entry came from, in UTF-8: `1989/final.xqf`, or `old.zip/final.xqf` in
  // a nested archive. Empty if the file is no archive.
  const std::string& entry_name() const { return entry_name_; }
  // The last entry's place in that file, from 1; 0 when the whole file is meant.
  std::size_t game_number() const { return game_number_; }

 private:
  std::optional<Entry> read_entry();
  void open(text::ByteSource source);

  text::ByteSource source_;  // empty once it has been opened
  std::unique_ptr<ZipEntries> zip_;
  std::unique_ptr<RecordFile> file_;
  std::string entry_name_;
  std::size_t game_number_ = 0;
  bool gave_entry_ = false;
};

// Every entry of a file that is already in memory.
std::vector<Entry> read_all(std::string_view bytes);

}  // namespace qiguan::records
