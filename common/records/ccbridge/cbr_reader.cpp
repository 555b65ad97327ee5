#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/records/ccbridge/fields.hpp"
#include "common/records/ccbridge/readers.hpp"
#include "common/records/limits.hpp"
#include "common/records/piece_table.hpp"
#include "common/records/read_ahead.hpp"
#include "common/records/xiangqi_draft.hpp"
#include "common/text/converter.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

constexpr std::size_t kCbrVersionAt = 19;
constexpr std::size_t kCbrResultAt = 2076;
constexpr std::size_t kCbrSideAt = 2112;
constexpr std::size_t kCbrOtherSideAt = 2116;  // where some other programs write the side
constexpr std::size_t kCbrBoardAt = 2120;
constexpr std::size_t kCbrPoints = 90;
constexpr std::size_t kCbrTreeAt = 2214;
constexpr std::size_t kCbrWordBytes = 4;  // of a node, and of a comment's length
constexpr std::size_t kCblBlockBytes = 4096;

struct CbrNode {
  TableSquare from;
  TableSquare to;
  bool has_child = false;
  bool has_sibling = false;
  std::string comment;
};

TableSquare cbr_square(unsigned point) {
  return {static_cast<int>(point % 9), 9 - static_cast<int>(point / 9)};
}

// A library's headings and notes are records with an empty board and no moves.
bool is_cbl_heading(std::string_view bytes) {
  return bytes.size() > kCbrTreeAt && (bytes[kCbrTreeAt] & 1) != 0 &&
         bytes.substr(kCbrBoardAt, kCbrPoints).find_first_not_of('\0') == std::string_view::npos;
}

class CbrGame {
 public:
  CbrGame(std::string_view bytes, XiangqiDraft& draft, text::Converter& utf16)
      : bytes_(bytes), draft_(draft), utf16_(utf16) {}

  // Throws RecordError.
  void read() {
    if (bytes_.size() < kCbrTreeAt) throw RecordError("the record is cut short within its CCBridge header");
    if (bytes_.size() > kMaxGameBytes) throw RecordError(too_long_message(), Fault::too_large);
    for (const CcbridgeField& field : ccbridge_fields())
      draft_.set_tag(field.tag, text_at(field.offset, field.size));
    set_ccbridge_result(draft_, byte(kCbrResultAt));
    draft_.set_start(board());
    if (byte(kCbrSideAt) == 2 || byte(kCbrOtherSideAt) == 2) draft_.expect_black_first();
    read_tree();
  }

 private:
  unsigned byte(std::size_t offset) const { return static_cast<unsigned char>(bytes_[offset]); }

  // What follows the closing zero is whatever was in the program's memory.
  std::string text_at(std::size_t offset, std::size_t size) {
    std::size_t used = 0;
    while (used + 1 < size && (byte(offset + used) | byte(offset + used + 1)) != 0) used += 2;
    std::string utf8;
    utf16_.append(bytes_.substr(offset, used), true, utf8);
    return utf8;
  }

  std::string board() const {
    std::string fen;
    for (unsigned point = 0; point < kCbrPoints; ++point) {
      if (point > 0 && point % 9 == 0) fen += '/';
      const unsigned side = byte(kCbrBoardAt + point) >> 4;
      const unsigned kind = byte(kCbrBoardAt + point) & 0xF;
      if ((side == 1 || side == 2) && kind >= 1 && kind <= 7) {
        fen += (side == 1 ? "RNBAKCP" : "rnbakcp")[kind - 1];
      } else if (side != 0 || kind != 0) {
        throw RecordError("the start position has an unknown piece on " + cbr_square(point).name(),
                          Fault::bad_position);
      } else if (!fen.empty() && text::is_digit(fen.back())) {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    return fen;
  }

  void read_tree() {
    if (position_ == bytes_.size()) return;
    const CbrNode root = read_node(kRoot);
    draft_.add_comment(kRoot, root.comment);
    if (!root.has_child || bytes_.find_first_not_of('\0', position_) == std::string_view::npos) return;

    std::vector<NodeId> parents{kRoot};  // of the nodes still to come, the next one last
    while (!parents.empty() && !draft_.failed()) {
      const NodeId parent = parents.back();
      const CbrNode node = read_node(parent);
      const NodeId added = node.from.on_board() && node.to.on_board()
                               ? draft_.play(parent, node.from.name() + node.to.name())
                               : draft_.refuse_move(parent, "?", "the move leaves the board");
      draft_.add_comment(added, node.comment);
      if (!node.has_sibling) parents.pop_back();
      if (node.has_child) parents.push_back(added);
    }
  }

  CbrNode read_node(NodeId parent) {
    const std::size_t at = advance(kCbrWordBytes, parent);
    CbrNode node{.from = cbr_square(byte(at + 2)),
                 .to = cbr_square(byte(at + 3)),
                 .has_child = (byte(at) & 1) == 0,
                 .has_sibling = (byte(at) & 2) != 0};
    if ((byte(at) & 4) != 0) {
      const std::size_t word = advance(kCbrWordBytes, parent);
      const std::uint32_t size =
          byte(word) | byte(word + 1) << 8 | byte(word + 2) << 16 | byte(word + 3) << 24;
      node.comment = text_at(advance(size, parent), size);
    }
    return node;
  }

  std::size_t advance(std::size_t size, NodeId parent) {
    if (size > bytes_.size() - position_) {
      throw RecordError("the record is cut short after ply " + std::to_string(draft_.record().ply(parent)));
    }
    return std::exchange(position_, position_ + size);
  }

  std::string_view bytes_;
  XiangqiDraft& draft_;
  text::Converter& utf16_;
  std::size_t position_ = kCbrTreeAt;
};

// A library's records follow its index, each in whole blocks. A .cbr is one such record by itself.
class CcbridgeReader final : public FormatReader {
 public:
  explicit CcbridgeReader(text::ByteSource source) : source_(std::move(source)) {}

  std::optional<Record> next() override {
    if (!std::exchange(started_, true)) find_first_record();
    std::string bytes = take_record();
    while (is_cbl_heading(bytes)) bytes = take_record();
    if (bytes.empty()) return std::nullopt;

    XiangqiDraft draft(nullptr);
    try {
      CbrGame(bytes, draft, utf16_).read();
    } catch (const RecordError& error) {
      draft.fail(error.what(), error.fault);
    }
    if (draft.failed() && bytes.size() > kCbrVersionAt && bytes[kCbrVersionAt] == 1) {
      throw BrokenGame("the record's format is an older version of CCBridge (象棋桥), which is not supported",
                       "", 0);
    }
    return draft.finish();
  }

 private:
  // The index has no fixed length.
  void find_first_record() {
    const std::size_t step = kCblBlockBytes - kCbrSignature.size();
    for (std::string more = take(source_, step); !more.empty(); more = take(source_, step)) {
      block_ = block_.substr(block_.size() - std::min(block_.size(), kCbrSignature.size())) + more;
      if (const std::size_t at = block_.find(kCbrSignature); at != std::string::npos) {
        block_.erase(0, at);
        block_ += take(source_, kCblBlockBytes - block_.size());
        return;
      }
    }
    block_.clear();
  }

  // Empty at the end. Keeps little more than a game may hold.
  std::string take_record() {
    std::string bytes;
    while (!block_.empty() && (bytes.empty() || !block_.starts_with(kCbrSignature))) {
      if (bytes.size() <= kMaxGameBytes) bytes += block_;
      block_ = take(source_, kCblBlockBytes);
    }
    return bytes;
  }

  text::ByteSource source_;
  text::Converter utf16_{text::Encoding::utf16le};
  std::string block_;  // read ahead
  bool started_ = false;
};

}  // namespace

std::unique_ptr<FormatReader> ccbridge_reader(text::ByteSource source) {
  return std::make_unique<CcbridgeReader>(std::move(source));
}

}  // namespace qiguan::records
