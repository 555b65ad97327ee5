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
};

using Entry = std::variant<Record, Broken>;

class FormatReader;
class TextStream;

// Reads a file of any record format and encoding, one game at a time. Exceptions of the source pass through.
class Reader {
 public:
  explicit Reader(text::ByteSource source);
  ~Reader();

  // Nothing after the last game. There is always at least one entry.
  std::optional<Entry> next();

 private:
  void open();

  text::ByteSource source_;
  std::unique_ptr<TextStream> stream_;
  std::unique_ptr<FormatReader> format_;
  std::size_t games_ = 0;
  bool ended_ = false;
};

// Every entry of a file that is already in memory.
std::vector<Entry> read_all(std::string_view bytes);

}  // namespace qiguan::records
