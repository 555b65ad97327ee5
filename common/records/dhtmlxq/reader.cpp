#include <string>
#include <utility>
#include <vector>

#include "common/records/dhtmlxq/game.hpp"
#include "common/records/dhtmlxq/script.hpp"
#include "common/records/format_reader.hpp"
#include "common/records/limits.hpp"
#include "common/records/start_position.hpp"
#include "common/records/unused_text.hpp"
#include "common/text/strings.hpp"
#include "common/xiangqi/fen_spelling.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/read_move.hpp"

namespace qiguan::records {
namespace {

// One of `[DhtmlXQ…]` and `[/DhtmlXQ…]`.
struct UbbTag {
  bool closing = false;
  bool field = false;
  bool scripted = false;  // it is written as only scripts have it
  std::string name;       // of a field, or what follows "DhtmlXQ" in a wrapper's
  std::size_t size = 0;
};

// Text outside the fields that looks like a position or like moves.
struct Outside {
  Warning warning;
  std::string board;
  std::vector<std::string> moves;
};

// A page often prints its game beside the fields.
bool repeats_game(const Outside& outside, const Record& record) {
  const xiangqi::Position start = xiangqi_start(record);
  if (!outside.board.empty()) return xiangqi::to_fen(start).starts_with(outside.board + ' ');
  const NodeId first = record.first_child(kRoot);
  const xiangqi::MoveReading reading = xiangqi::read_move(start, outside.moves.front());
  return first != kNoNode && reading.ok() && xiangqi::to_iccs(reading.move) == record.move(first);
}

class DhtmlxqReader final : public FormatReader {
 public:
  explicit DhtmlxqReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override {
    while (!stream_.at_end()) {
      DhtmlxqGame game(stream_);
      read_game(game);
      if (!game.has_fields()) continue;
      std::vector<Outside> outside = std::exchange(outside_, {});
      Record record = game.finish();
      for (Outside& text : outside) {
        if (!repeats_game(text, record)) add_warning(record, std::move(text.warning));
      }
      return record;
    }
    return std::nullopt;
  }

 private:
  // dpxq's own pages keep the moves in a script, before or after the wrapper. So a game reaches from one
  // opening wrapper to the next, and once it is closed and has moves, takes only a script, if it had none.
  void read_game(DhtmlxqGame& game) {
    bool wrapped = false;
    bool must_close = false;
    bool closed = false;
    bool scripted = false;
    while (const std::optional<UbbTag> tag = next_tag_outside(game, closed)) {
      if (tag->field && !tag->closing) {
        const bool joins = tag->scripted && !scripted;
        if (closed ? !joins : !wrapped && game.ends_at(text::lower_case(tag->name))) return;
        scripted |= tag->scripted && !closed;
        read_field(*tag, game);
        continue;
      }
      if (!tag->field && !tag->closing) {
        if (wrapped || closed) return;
        wrapped = true;
        // In a frame's name the closing tag is often left out.
        must_close = !text::equal_ignoring_case(tag->name, "iframe");
      }
      stream_.skip(tag->size);
      if (!tag->field && tag->closing) {
        must_close = false;
        closed = game.has_moves();
      }
    }
    if (must_close) game.draft().fail("the text ends before [/DhtmlXQ]");
  }

  std::optional<UbbTag> next_tag_outside(DhtmlxqGame& game, bool closed) {
    const std::size_t line = stream_.line();
    std::string passed;
    std::optional<UbbTag> tag = next_tag(passed, true);
    // A script that comes after one game and before the wrapper of the next is the next one's.
    std::vector<Tag> fields = closed ? std::vector<Tag>() : std::exchange(assigned_, {});
    const std::vector<Tag> found = assigned_fields(passed);
    std::vector<Tag>& taker = closed && tag ? assigned_ : fields;
    taker.insert(taker.end(), found.begin(), found.end());
    for (const Tag& field : fields) game.add(field.name, field.value, line);

    std::optional<Warning> warning = found.empty() ? warning_about(passed, line) : std::nullopt;
    if (warning && outside_.size() < kMaxWarnings) {
      const std::optional<xiangqi::FoundFen> position = xiangqi::find_fen(passed);
      outside_.push_back(
          {std::move(*warning), position ? std::string(position->board()) : "", moves_within(passed)});
    }
    return tag;
  }

  // A closing tag may have the wrong name, so any tag ends a value.
  void read_field(const UbbTag& opening, DhtmlxqGame& game) {
    const std::size_t line = stream_.line();
    stream_.skip(opening.size);
    std::string value;
    const std::optional<UbbTag> next = next_tag(value, opening.scripted);
    if (opening.name.starts_with("move")) value = rejoined(value);
    game.add(opening.name, value, line);
    if (!next) game.draft().fail("the text ends within the field " + excerpt(opening.name));
  }

  // Moves up to the next tag, and keeps the text before it. A comment may hold what looks like a segment.
  std::optional<UbbTag> next_tag(std::string& passed, bool segments) {
    while (stream_.take_until("[", passed) != '\0') {
      if (std::optional<UbbTag> tag = tag_here(segments)) return tag;
      if (passed.size() <= kMaxGameBytes) passed += '[';
      stream_.skip(1);
    }
    return std::nullopt;
  }

  std::optional<UbbTag> tag_here(bool segments) {
    constexpr std::size_t kLongestTag = 96;
    constexpr std::string_view kStem = "dhtmlxq";
    const std::string_view text = stream_.peek(kLongestTag);
    UbbTag tag{.closing = text.starts_with("[/")};
    const std::size_t stem = tag.closing ? 2 : 1;
    const std::size_t end = text.find_first_of("[]", stem);
    if (end == std::string_view::npos || text[end] == '[') return std::nullopt;

    tag.size = end + 1;
    const std::string name = rejoined(text.substr(stem, end - stem));
    if (text::starts_ignoring_case(name, kStem)) {
      tag.field = name[kStem.size()] == '_';
      tag.name = name.substr(kStem.size() + (tag.field ? 1 : 0));
      tag.scripted = name.size() != end - stem;
    } else {
      tag.field = tag.scripted = true;
      tag.name = field_of_segment(name);
      if (!segments || tag.name.empty()) return std::nullopt;
    }
    return tag;
  }

  TextStream& stream_;
  std::vector<Outside> outside_;
  std::vector<Tag> assigned_;  // for the next game
};

}  // namespace

std::unique_ptr<FormatReader> dhtmlxq_reader(TextStream& stream) {
  return std::make_unique<DhtmlxqReader>(stream);
}

}  // namespace qiguan::records
