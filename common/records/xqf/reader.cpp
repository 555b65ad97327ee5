#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/records/format_reader.hpp"
#include "common/records/limits.hpp"
#include "common/records/piece_table.hpp"
#include "common/records/xiangqi_draft.hpp"
#include "common/text/converter.hpp"

namespace qiguan::records {
namespace {

constexpr std::size_t kXqfHeaderBytes = 1024;
constexpr std::size_t kXqfWordBytes = 4;  // of a node, and of a comment's length
constexpr unsigned kFirstEncryptedVersion = 11;
constexpr unsigned kFirstRotatedVersion = 12;

struct XqfText {
  std::string_view tag;
  std::size_t offset;
  std::size_t size;  // with its length byte
};

constexpr auto kXqfTexts = std::to_array<XqfText>({{"Title", 80, 64},
                                                   {"Event", 208, 64},
                                                   {"Date", 272, 16},
                                                   {"Site", 288, 16},
                                                   {"Red", 304, 16},
                                                   {"Black", 320, 16},
                                                   {"TimeControl", 336, 64},
                                                   {"RedTime", 400, 16},
                                                   {"BlackTime", 416, 16},
                                                   {"Annotator", 464, 16},
                                                   {"Author", 480, 16}});

struct XqfNode {
  TableSquare from;
  TableSquare to;
  bool has_child = false;
  bool has_sibling = false;
  std::string comment;
};

TableSquare xqf_square(unsigned code) {
  return {static_cast<int>(code % 256 / 10), static_cast<int>(code % 256 % 10)};
}

// The one game of an XQF file, which has at least a whole header.
class XqfGame {
 public:
  XqfGame(std::string bytes, XiangqiDraft& draft) : bytes_(std::move(bytes)), draft_(draft) {}

  // Throws RecordError.
  void read() {
    if (version() >= kFirstEncryptedVersion) decrypt();
    read_tags();
    read_start();
    read_tree();
  }

 private:
  unsigned byte(std::size_t offset) const { return static_cast<unsigned char>(bytes_[offset]); }
  unsigned version() const { return byte(2); }

  void decrypt() {
    const auto scramble = [](unsigned value) { return 54 * value * value + 221; };
    piece_key_ = scramble(byte(13)) * byte(13) % 256;
    from_key_ = scramble(byte(14)) * piece_key_ % 256;
    to_key_ = scramble(byte(15)) * from_key_ % 256;
    length_key_ = (256 * byte(12) + byte(13)) % 32000 + 767;

    constexpr std::string_view kKeyStream = "[(C) Copyright Mr. Dong Shiwei.]";
    for (std::size_t at = kXqfHeaderBytes; at < bytes_.size(); ++at) {
      const unsigned mask = (byte(12 + at % 4) & byte(3)) | byte(8 + at % 4);
      bytes_[at] = static_cast<char>(byte(at) - (kKeyStream[at % kKeyStream.size()] & mask));
    }
  }

  // A field that is cut at its size may end in half a character, which is dropped.
  std::string text_at(std::size_t offset, std::size_t size) {
    std::string utf8;
    gbk_.append(std::string_view(bytes_).substr(offset, size), true, utf8);
    return utf8;
  }

  void read_tags() {
    for (const XqfText& field : kXqfTexts) {
      const std::size_t size = std::min<std::size_t>(byte(field.offset), field.size - 1);
      draft_.set_tag(field.tag, text_at(field.offset + 1, size));
    }
    constexpr std::array<std::string_view, 5> kResults{"", "1-0", "0-1", "1/2-1/2", "1/2-1/2"};
    constexpr std::array<std::string_view, 4> kKinds{"全局", "开局", "中局", "残局"};
    if (byte(51) < kResults.size()) draft_.set_tag("Result", kResults.at(byte(51)));
    if (byte(64) < kKinds.size()) draft_.set_tag("RecordType", kKinds.at(byte(64)));
  }

  void read_start() {
    PieceTable table;
    for (std::size_t entry = 0; entry < table.size(); ++entry) {
      const std::size_t piece = version() >= kFirstRotatedVersion ? (entry + piece_key_ + 1) % 32 : entry;
      const TableSquare square = xqf_square(byte(16 + entry) - piece_key_);
      if (square.on_board()) table.at(piece) = square;
    }
    draft_.set_start(board_of(table));
    // The header is often wrong about the side, so it only counts where no move says otherwise.
    if (byte(50) == 1) draft_.expect_black_first();
  }

  void read_tree() {
    const XqfNode root = read_node(kRoot);
    draft_.add_comment(kRoot, root.comment);
    // Files without moves often announce one.
    if (!root.has_child || position_ == bytes_.size()) return;

    std::vector<NodeId> parents{kRoot};  // of the nodes still to come, the next one last
    while (!parents.empty() && !draft_.failed()) {
      const NodeId parent = parents.back();
      const XqfNode node = read_node(parent);
      const NodeId added = node.from.on_board() && node.to.on_board()
                               ? draft_.play(parent, node.from.name() + node.to.name())
                               : draft_.refuse_move(parent, "?", "the move leaves the board");
      draft_.add_comment(added, node.comment);
      if (!node.has_sibling) parents.pop_back();
      if (node.has_child) parents.push_back(added);
    }
  }

  XqfNode read_node(NodeId parent) {
    const bool encrypted = version() >= kFirstEncryptedVersion;
    const std::size_t at = take(kXqfWordBytes, parent);
    const unsigned flags = byte(at + 2);
    XqfNode node{.from = xqf_square(byte(at) - 24 - from_key_),
                 .to = xqf_square(byte(at + 1) - 32 - to_key_),
                 .has_child = (flags & (encrypted ? 0x80 : 0xF0)) != 0,
                 .has_sibling = (flags & (encrypted ? 0x40 : 0x0F)) != 0};
    if (!encrypted || (flags & 0x20) != 0) {
      const std::size_t word = take(kXqfWordBytes, parent);
      const std::uint32_t size =
          (byte(word) | byte(word + 1) << 8 | byte(word + 2) << 16 | byte(word + 3) << 24) - length_key_;
      node.comment = text_at(take(size, parent), size);
    }
    return node;
  }

  std::size_t take(std::size_t size, NodeId parent) {
    if (size > bytes_.size() - position_) {
      throw RecordError("the file is cut short after ply " + std::to_string(draft_.record().ply(parent)));
    }
    return std::exchange(position_, position_ + size);
  }

  std::string bytes_;
  XiangqiDraft& draft_;
  text::Converter gbk_{text::Encoding::gbk};
  std::size_t position_ = kXqfHeaderBytes;
  unsigned piece_key_ = 0;
  unsigned from_key_ = 0;
  unsigned to_key_ = 0;
  std::uint32_t length_key_ = 0;
};

class XqfReader final : public FormatReader {
 public:
  explicit XqfReader(text::ByteSource source) : source_(std::move(source)) {}

  std::optional<Record> next() override {
    if (std::exchange(done_, true)) return std::nullopt;
    XiangqiDraft draft(nullptr);
    std::string bytes = read_file();
    try {
      if (bytes.size() < kXqfHeaderBytes) throw RecordError("the file is cut short within the XQF header");
      if (bytes.size() > kMaxGameBytes) throw RecordError(too_long_message(), Fault::too_large);
      XqfGame(std::move(bytes), draft).read();
    } catch (const RecordError& error) {
      draft.fail(error.what(), error.fault);
    }
    return draft.finish();
  }

 private:
  std::string read_file() {
    std::string bytes;
    std::array<char, 16384> block;
    while (bytes.size() <= kMaxGameBytes) {
      const std::size_t count = source_(block);
      if (count == 0) break;
      bytes.append(block.data(), count);
    }
    return bytes;
  }

  text::ByteSource source_;
  bool done_ = false;
};

}  // namespace

std::unique_ptr<FormatReader> xqf_reader(text::ByteSource source) {
  return std::make_unique<XqfReader>(std::move(source));
}

}  // namespace qiguan::records
