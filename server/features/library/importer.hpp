#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/read.hpp"
#include "server/features/library/connection.hpp"
#include "server/features/library/game_table.hpp"

namespace qiguan::library {

// Why a game was not imported, or what it lacks.
struct Problem {
  std::string file;
  std::string entry;        // within a zip archive
  std::size_t order = 0;    // of the game among all that were read
  std::size_t game = 0;     // its place in the file or entry, from 1; 0 when all of that is meant
  std::string message;      // names the entry, the game and the cause
  std::string_view detail;  // a stable word for clients to translate
  std::size_t line = 0;     // this and the next count from 1, and are 0 where unknown
  std::size_t ply = 0;
  std::string text;  // the move or text that a warning is about
};

struct Totals {
  std::size_t imported = 0;
  std::size_t duplicates = 0;
  std::size_t failed = 0;
  std::size_t warnings = 0;
};

// Why a game found no room, in words for the user; nothing if it was added or is a duplicate.
std::optional<std::string> lack_of_room(const Addition& addition, const Contributor& by);

// Reads files into the library in short transactions, each of which may hold the games of several files.
// It blocks, and throws Unavailable, Refusal and whatever a source throws.
class Importer {
 public:
  struct Listener {
    std::function<void(Problem)> failed;
    std::function<void(Problem)> warned;
    std::function<void(GameId)> stored = [](GameId) {};  // a new game, or the one that a duplicate repeats
  };

  Importer(Connection& connection, Contributor by, Ms now_ms, Listener listener)
      : connection_(connection), by_(std::move(by)), now_ms_(now_ms), listener_(std::move(listener)) {}

  // A game with no title, players or event is called by the name of its file.
  void open(std::string file, text::ByteSource source);
  // Does a few milliseconds' work on the open file. False once it is read to its end.
  bool step();
  // Stores the games that were read and still wait.
  void flush();

  const Totals& totals() const { return totals_; }

 private:
  struct Origin {
    Problem place;
    std::vector<records::Warning> warnings;
  };

  void take(records::Entry entry, Problem place);
  void fail(Problem failure);
  void warn(const Origin& origin);

  Connection& connection_;
  Contributor by_;
  Ms now_ms_;
  Listener listener_;
  std::optional<records::Reader> reader_;
  std::string file_;
  std::size_t games_read_ = 0;
  std::vector<Entry> batch_;
  std::vector<Origin> origins_;  // of the batch
  std::size_t batch_bytes_ = 0;
  Totals totals_;
};

}  // namespace qiguan::library
