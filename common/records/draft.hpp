#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/records/record.hpp"
#include "common/records/record_error.hpp"
#include "common/records/text_stream.hpp"

namespace qiguan::records {

// A game that cannot be read. what() is the cause.
class BrokenGame : public RecordError {
 public:
  BrokenGame(const std::string& cause, std::string game_name, std::size_t at_line,
             Fault kind = Fault::malformed, std::size_t at_ply = 0)
      : RecordError(cause, kind), name(std::move(game_name)), line(at_line), ply(at_ply) {}

  std::string name;  // from its tags; may be empty
  std::size_t line;  // 0 in a binary file
  std::size_t ply;   // 0 unless a move is at fault
};

// A piece of a file, made short and harmless for a message.
std::string excerpt(std::string_view text);
std::string too_long_message();
std::string too_deep_message();
// Puts the warning's line before its message. The same unused text is named once.
void add_warning(Record& record, Warning warning);

// A record while it is being read. It checks every move and limit. After the first failure it ignores what it
// is given, so that a reader can go on to the end of the game without caring. A bad move in a variation is no
// failure: it and the moves after it get nodes like any others, which finish() leaves out.
class Draft {
 public:
  virtual ~Draft() = default;
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  // Before any move. Empty for the standard start.
  virtual void set_start(std::string_view position) = 0;
  // Returns the new node, or `parent` after a failure.
  virtual NodeId play(NodeId parent, std::string_view move) = 0;

  // A name that cannot be a tag's goes into the opening comment, with its value.
  void set_tag(std::string_view name, std::string_view value);
  void add_comment(NodeId node, std::string_view comment);
  void add_mark(NodeId node, Tag mark);

  const Record& record() const { return record_; }
  // The node at `ply` on the way to `node`, or kNoNode if that way is shorter.
  NodeId ancestor(NodeId node, std::size_t ply) const;

  void fail(const std::string& cause, Fault fault = Fault::malformed);
  // Fails at the move that would follow `parent`.
  void fail_at_move(NodeId parent, std::string_view move, const std::string& cause);
  // In the main line the same. In a variation it warns, and returns a node from which the reader can go on.
  [[nodiscard]] NodeId refuse_move(NodeId parent, std::string_view move, const std::string& cause);
  // Warns of a variation that has no place in the game, and returns such a node for it.
  NodeId refuse_variation(const std::string& cause);
  // Any move from here on is in a variation, even one that continues the main line.
  void end_main_line() { main_line_ended_ = true; }
  // Whether the move that would follow `parent` is in a variation.
  bool in_variation(NodeId parent) const;
  // Its line is by default the current one.
  void warn(Warning warning);
  // Also fails if the game's text has grown too long.
  bool failed();
  // For readers that use text after they have passed it; else failures name the stream's line.
  void set_line(std::size_t line) { line_ = line; }
  std::size_t line() const { return line_ == 0 && stream_ != nullptr ? stream_->line() : line_; }

  // Takes over the warnings of a record that was begun as another game's.
  void adopt_warnings(const Record& other) { record_.warnings = other.warnings; }

  // Throws BrokenGame.
  Record finish();

 protected:
  // `stream` is null for a binary file.
  Draft(std::string_view game, const TextStream* stream);

  // For a legal move. Returns `parent` if a limit is reached.
  NodeId add_move(NodeId parent, std::string move);
  void store_start(std::string position) { record_.start = std::move(position); }

  // Whether the node will be left out.
  bool is_cut(NodeId node) const { return places_[node].cut; }
  // For moves that were added as written, before they could be checked. Each needs its parent settled.
  void settle_move(NodeId node, std::string move) { record_.set_move(node, std::move(move)); }
  void refuse_added(NodeId node, const std::string& cause);
  bool inherit_cut(NodeId node) { return places_[node].cut |= places_[record_.parent(node)].cut; }

 private:
  virtual std::string_view mover_after(NodeId node) const = 0;
  virtual void complete() = 0;

  std::string describe_move(NodeId parent, std::string_view move, const std::string& cause) const;
  void report_cut(NodeId parent, std::string_view move, const std::string& cause);
  Record without_cut_moves();

  struct Place {
    NodeId jump = kRoot;  // an ancestor, spaced so that ancestor() takes logarithmic time
    std::uint32_t nesting = 0;
    bool in_variation = false;
    bool cut = false;
  };

  Record record_;
  std::vector<Place> places_ = std::vector<Place>(1);
  std::size_t marks_ = 0;
  const TextStream* stream_;
  std::size_t start_offset_;
  std::size_t line_ = 0;
  std::string failure_;
  Fault fault_ = Fault::malformed;
  std::size_t failure_line_ = 0;
  std::size_t failure_ply_ = 0;
  bool main_line_ended_ = false;
};

}  // namespace qiguan::records
