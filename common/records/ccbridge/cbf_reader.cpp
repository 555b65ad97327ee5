#include <algorithm>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "common/records/ccbridge/fields.hpp"
#include "common/records/ccbridge/readers.hpp"
#include "common/records/piece_table.hpp"
#include "common/records/xiangqi_draft.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

constexpr std::string_view kCbfClosing = "</ChineseChessRecord>";

// `77-47` is h2e2. Any other value is passed on as it is, to be named in the error.
std::string cbf_move(std::string_view value) {
  if (value.size() != 5 || value[2] != '-') return std::string(value);
  const TableSquare from{value[0] - '0', '9' - value[1]};
  const TableSquare to{value[3] - '0', '9' - value[4]};
  return from.on_board() && to.on_board() ? from.name() + to.name() : std::string(value);
}

class CbfGame {
 public:
  CbfGame(std::string_view xml, std::size_t first_line, XiangqiDraft& draft)
      : xml_(xml), line_(first_line), draft_(draft) {}

  std::vector<Warning> warnings;

  void read() {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(xml_.data(), xml_.size(), pugi::parse_default, pugi::encoding_utf8);
    const pugi::xml_node head = document.first_child().child("Head");
    for (const CcbridgeField& field : ccbridge_fields())
      draft_.set_tag(field.tag, head.child_value(field.element));
    if (!parsed) {
      move_to(parsed.offset);
      return draft_.fail(std::string("the XML is malformed: ") + parsed.description());
    }
    draft_.set_tag("ECCO", head.child_value("ECCO"));
    set_ccbridge_result(draft_, head.child("RecordResult").text().as_uint());
    move_to(head.child("FEN").offset_debug());
    draft_.set_start(text::trim(head.child_value("FEN")));
    read_moves(document.first_child().child("MoveList"));
  }

 private:
  void read_moves(pugi::xml_node list) {
    NodeId last = kRoot;
    bool ended = false;
    for (const pugi::xml_node move : list.children("Move")) {
      move_to(move.offset_debug());
      const std::string_view value = text::trim(move.attribute("value").value());
      if (draft_.failed()) return;
      if (ended) {
        // No description of variations in this format is known.
        const std::string cause = "the moves after the end of the main line are not read";
        warnings.push_back({Warning::Kind::unused_moves, "line " + std::to_string(line_) + ": " + cause,
                            excerpt(value), line_});
        return;
      }
      if (value != "00-00") last = draft_.play(last, cbf_move(value));
      std::string comment;
      for (const pugi::xml_node part : move.children()) comment += part.value();
      draft_.add_comment(last, comment);
      ended = move.attribute("end").as_bool();
    }
  }

  // Lets failures name the line of an offset. It only goes forward.
  void move_to(std::ptrdiff_t offset) {
    const auto target =
        static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(offset, offset_, std::ssize(xml_)));
    line_ += std::ranges::count(xml_.substr(offset_, target - offset_), '\n');
    offset_ = static_cast<std::ptrdiff_t>(target);
    draft_.set_line(line_);
  }

  std::string_view xml_;
  std::ptrdiff_t offset_ = 0;
  std::size_t line_;
  XiangqiDraft& draft_;
};

// Files that were joined have a game each.
class CbfReader final : public FormatReader {
 public:
  explicit CbfReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override {
    while (stream_.skip_until("<") != '\0' && !is_at(kCbfOpening)) stream_.skip(1);
    if (stream_.at_end()) return std::nullopt;
    XiangqiDraft draft(&stream_);
    const std::size_t first_line = stream_.line();
    const std::string xml = take_game();
    CbfGame game(xml, first_line, draft);
    if (xml.size() > kMaxCbfBytes) {
      draft.fail("the game is longer than " + std::to_string(kMaxCbfBytes >> 20) + " MiB", Fault::too_large);
    } else {
      game.read();
    }
    Record record = draft.finish();
    record.warnings.insert(record.warnings.end(), game.warnings.begin(), game.warnings.end());
    return record;
  }

 private:
  bool is_at(std::string_view tag) { return stream_.peek(tag.size()) == tag; }

  std::string take_game() {
    std::string xml;
    for (bool closed = false; !closed && !stream_.at_end() && (xml.empty() || !is_at(kCbfOpening));) {
      closed = is_at(kCbfClosing);
      const std::string_view opening = closed ? kCbfClosing : "<";
      if (xml.size() <= kMaxCbfBytes) xml += opening;
      stream_.skip(opening.size());
      if (!closed) stream_.take_until("<", xml);
    }
    return xml;
  }

  TextStream& stream_;
};

}  // namespace

std::unique_ptr<FormatReader> cbf_reader(TextStream& stream) {
  return std::make_unique<CbfReader>(stream);
}

}  // namespace qiguan::records
