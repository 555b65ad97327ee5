#include "server/archive/snapshot_codec.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <new>
#include <stdexcept>

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

namespace qiguan::archive {
namespace {

constexpr char kPackFormat = 1;
constexpr std::array kTextColumns{&Snapshot::move, &Snapshot::notation, &Snapshot::fen};

class Deflater {
 public:
  explicit Deflater(std::string& out) : out_(out) {
    if (deflateInit(&stream_, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() { deflateEnd(&stream_); }

  // A block has its own Huffman codes, so one for each column saves a tenth.
  void add_block(std::string_view text) { add(text, Z_BLOCK); }
  void add_last_block(std::string_view text) { add(text, Z_FINISH); }

 private:
  void add(std::string_view text, int flush) {
    constexpr uInt kStep = 4096;
    stream_.next_in = reinterpret_cast<const Bytef*>(text.data());
    stream_.avail_in = static_cast<uInt>(text.size());
    for (bool is_full = true; is_full; is_full = stream_.avail_out == 0) {
      out_.resize(out_.size() + kStep);
      stream_.next_out = reinterpret_cast<Bytef*>(&out_[out_.size() - kStep]);
      stream_.avail_out = kStep;
      deflate(&stream_, flush);  // any failure shows in the round trip
      out_.resize(out_.size() - stream_.avail_out);
    }
  }

  std::string& out_;
  z_stream stream_{};
};

// Inflates as much as is read.
class PackedLines {
 public:
  explicit PackedLines(std::string_view packed) {
    if (packed.empty()) throw damaged();
    if (packed.front() != kPackFormat) {
      throw std::runtime_error(fmt::format("packed snapshots have format {}, which this version can't read",
                                           int{static_cast<unsigned char>(packed.front())}));
    }
    packed.remove_prefix(1);
    stream_.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream_.avail_in = static_cast<uInt>(packed.size());
    if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
  }
  PackedLines(const PackedLines&) = delete;
  PackedLines& operator=(const PackedLines&) = delete;
  ~PackedLines() { inflateEnd(&stream_); }

  // Valid until the next call.
  std::string_view text() {
    while (text_.find('\n', read_) == std::string::npos) {
      if (ended_) throw damaged();
      inflate_more();
    }
    const std::string_view line = std::string_view(text_).substr(read_, text_.find('\n', read_) - read_);
    read_ += line.size() + 1;
    return line;
  }

  template <class Number>
  Number number() {
    const std::string_view line = text();
    Number value = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), value);
    if (error != std::errc() || end != line.data() + line.size()) throw damaged();
    return value;
  }

  // The checksum comes last.
  void require_end() {
    while (!ended_) inflate_more();
    if (read_ != text_.size() || stream_.avail_in != 0) throw damaged();
  }

 private:
  static std::runtime_error damaged() { return std::runtime_error("packed snapshots are damaged"); }

  void inflate_more() {
    constexpr std::size_t kFirstStep = 64;
    const std::size_t step = std::max(kFirstStep, text_.size());
    text_.resize(text_.size() + step);
    stream_.next_out = reinterpret_cast<Bytef*>(&text_[text_.size() - step]);
    stream_.avail_out = static_cast<uInt>(step);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) throw damaged();
    ended_ = status == Z_STREAM_END;
    text_.resize(text_.size() - stream_.avail_out);
  }

  z_stream stream_{};
  std::string text_;
  std::size_t read_ = 0;
  bool ended_ = false;
};

}  // namespace

std::string pack_snapshots(std::span<const Snapshot> snapshots) {
  std::string packed(1, kPackFormat);
  Deflater deflater(packed);
  std::string lines = fmt::format("{}\n", snapshots.size());
  for (const auto column : kTextColumns) {
    for (const Snapshot& snapshot : snapshots) (lines += snapshot.*column) += '\n';
    deflater.add_block(lines);
    lines.clear();
  }
  std::array<Ms, 2> before{};
  for (const Snapshot& snapshot : snapshots) {
    const std::array<Ms, 2>& clocks = snapshot.clocks_ms;
    fmt::format_to(std::back_inserter(lines), "{}\n{}\n", before[0] - clocks[0], before[1] - clocks[1]);
    before = clocks;
  }
  deflater.add_last_block(lines);
  if (!std::ranges::equal(unpack_snapshots(packed), snapshots))
    throw std::runtime_error("packed snapshots do not come back as they were");
  return packed;
}

std::vector<Snapshot> unpack_snapshots(std::string_view packed) {
  PackedLines lines(packed);
  std::vector<Snapshot> snapshots;  // grows with what is read, as the count may be damaged
  for (auto left = lines.number<std::size_t>(); left > 0; --left)
    snapshots.emplace_back().move = lines.text();
  for (Snapshot& snapshot : snapshots) snapshot.notation = lines.text();
  for (Snapshot& snapshot : snapshots) snapshot.fen = lines.text();
  std::array<Ms, 2> clocks{};
  for (Snapshot& snapshot : snapshots) {
    for (Ms& clock : clocks) clock -= lines.number<Ms>();
    snapshot.clocks_ms = clocks;
  }
  lines.require_end();
  return snapshots;
}

std::vector<std::string> unpack_first_moves(std::string_view packed, std::size_t count) {
  PackedLines lines(packed);
  std::vector<std::string> moves(std::min(count, lines.number<std::size_t>()));
  for (std::string& move : moves) move = lines.text();
  return moves;
}

}  // namespace qiguan::archive
