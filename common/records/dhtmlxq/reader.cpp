#include <string>

#include "common/records/dhtmlxq/game.hpp"
#include "common/records/format_reader.hpp"
#include "common/records/limits.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

// One of `[DhtmlXQ…]` and `[/DhtmlXQ…]`.
struct UbbTag {
  bool closing = false;
  bool field = false;
  std::string name;  // of a field, or what follows "DhtmlXQ" in a wrapper's
  std::size_t size = 0;
};

class DhtmlxqReader final : public FormatReader {
 public:
  explicit DhtmlxqReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override {
    while (next_tag(nullptr)) {
      DhtmlxqGame game(stream_);
      read_game(game);
      if (game.has_fields()) return game.finish();
    }
    return std::nullopt;
  }

 private:
  // dpxq's own pages keep the moves in a script, before or after the wrapper. So a game reaches from one
  // opening wrapper to the next, and ends with its closing one only if it has moves by then.
  void read_game(DhtmlxqGame& game) {
    bool wrapped = false;
    bool must_close = false;
    while (const std::optional<UbbTag> tag = next_tag(nullptr)) {
      if (tag->field && !tag->closing) {
        if (!wrapped && game.ends_at(text::lower_case(tag->name))) return;
        read_field(*tag, game);
        continue;
      }
      if (!tag->field && !tag->closing) {
        if (wrapped) return;
        wrapped = true;
        // In a frame's name the closing tag is often left out.
        must_close = !text::equal_ignoring_case(tag->name, "iframe");
      }
      stream_.skip(tag->size);
      if (!tag->field && tag->closing) {
        must_close = false;
        if (game.has_moves()) return;
      }
    }
    if (must_close) game.draft().fail("the text ends before [/DhtmlXQ]");
  }

  // A closing tag may have the wrong name, so any tag ends a value.
  void read_field(const UbbTag& opening, DhtmlxqGame& game) {
    const std::size_t line = stream_.line();
    stream_.skip(opening.size);
    std::string value;
    const std::optional<UbbTag> next = next_tag(&value);
    game.add(opening.name, value, line);
    if (!next) game.draft().fail("the text ends within the field " + excerpt(opening.name));
  }

  // Moves up to the next tag, and keeps the text before it if asked to.
  std::optional<UbbTag> next_tag(std::string* passed) {
    while ((passed != nullptr ? stream_.take_until("[", *passed) : stream_.skip_until("[")) != '\0') {
      if (std::optional<UbbTag> tag = tag_here()) return tag;
      if (passed != nullptr && passed->size() <= kMaxGameBytes) *passed += '[';
      stream_.skip(1);
    }
    return std::nullopt;
  }

  std::optional<UbbTag> tag_here() {
    constexpr std::size_t kLongestTag = 96;
    constexpr std::string_view kStem = "dhtmlxq";
    const std::string_view text = stream_.peek(kLongestTag);
    UbbTag tag{.closing = text.starts_with("[/")};
    const std::size_t stem = tag.closing ? 2 : 1;
    if (!text::starts_ignoring_case(text.substr(stem), kStem)) return std::nullopt;
    const std::size_t end = text.find_first_of("[]", stem);
    if (end == std::string_view::npos || text[end] == '[') return std::nullopt;

    const std::string_view name = text.substr(stem + kStem.size(), end - stem - kStem.size());
    tag.field = name.starts_with('_');
    tag.name = name.substr(tag.field ? 1 : 0);
    tag.size = end + 1;
    return tag;
  }

  TextStream& stream_;
};

}  // namespace

std::unique_ptr<FormatReader> dhtmlxq_reader(TextStream& stream) {
  return std::make_unique<DhtmlxqReader>(stream);
}

}  // namespace qiguan::records
