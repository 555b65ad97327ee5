#include <array>
#include <catch2/catch.hpp>

#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

struct SampleNode {
  std::string move;
  bool child = false;
  bool sibling = false;
  std::string comment;
};

// Writes kChariotsBoard and the given nodes as an XQF file of any version.
std::string xqf_file(unsigned version, const std::vector<SampleNode>& nodes) {
  const bool encrypted = version > 10;
  std::array<unsigned, 1024> header{'X',  'Q',  version, 0xAB, 0,    0,    0,    0,
                                    0x14, 0x50, 0x01,    0x44, 0x31, 0x77, 0xC5, 0x93};
  const auto key = [&](int at, unsigned factor) {
    return encrypted ? (54 * header[at] * header[at] + 221) * factor % 256 : 0;
  };
  const unsigned piece_key = key(13, header[13]);
  const unsigned from_key = key(14, piece_key);
  const unsigned to_key = key(15, from_key);
  const unsigned length_key = encrypted ? (256 * header[12] + header[13]) % 32000 + 767 : 0;

  std::array<unsigned, 32> squares{};
  squares.fill(255);
  squares[0] = 81, squares[4] = 40, squares[16] = 8, squares[20] = 39;
  for (unsigned entry = 0; entry < 32; ++entry) {
    header[16 + entry] = squares[version >= 12 ? (entry + piece_key + 1) % 32 : entry] + piece_key;
  }
  header[51] = 2;
  std::string file(header.begin(), header.end());
  file.replace(304, 5, '\4' + testing::encoded("红方", "GBK"));

  for (const SampleNode& node : nodes) {
    const auto square = [&](int at) {
      return node.move.empty() ? 0 : 10 * (node.move[at] - 'a') + node.move[at + 1] - '0';
    };
    const std::string comment = testing::encoded(node.comment, "GBK");
    const unsigned flags = encrypted ? node.child * 0x80 + node.sibling * 0x40 + !comment.empty() * 0x20
                                     : node.child * 0xF0 + node.sibling * 0x0F;
    std::vector<unsigned> bytes{square(0) + 24 + from_key, square(2) + 32 + to_key, flags, 0};
    if (!encrypted || !comment.empty()) {
      for (const int shift : {0, 8, 16, 24}) bytes.push_back((comment.size() + length_key) >> shift);
    }
    file.append(bytes.begin(), bytes.end()).append(comment);
  }
  for (std::size_t at = header.size(); encrypted && at < file.size(); ++at) {
    const unsigned mask = (header[12 + at % 4] & header[3]) | header[8 + at % 4];
    file[at] = static_cast<char>(file[at] + ("[(C) Copyright Mr. Dong Shiwei.]"[at % 32] & mask));
  }
  return file;
}

TEST_CASE("XQF of every version gives its tree, whatever the header says of the side") {
  const unsigned version = GENERATE(10, 11, 12, 18);
  const Record record = only_game(xqf_file(version, {{"", true, false, "开始\r\n了"},
                                                     {"a8b8", true, true},
                                                     {"i1h1", false, true, "好"},
                                                     {"i1i2"},
                                                     {"a8a7"}}));
  CHECK(outline_from(record, kRoot) == "{开始\n了} a8b8 (a8a7) i1h1 {好} (i1i2)");
  CHECK(record.start == std::string(kChariotsBoard) + " b - - 0 1");
  CHECK(record.tag("Red") == "红方");
  CHECK(record.tag("Result") == "0-1");
}

TEST_CASE("an XQF root may announce a move that never comes") {
  CHECK(only_game(xqf_file(18, {{"", true}})).move_count() == 0);
}

TEST_CASE("broken XQF names the cause") {
  const std::string whole = xqf_file(18, {{"", true}, {"i1h1", true}, {"a8b8", false, false, "好"}});
  CHECK_THAT(only_error(whole.substr(0, whole.size() - 1)), Catch::Contains("cut short after ply 1"));
  CHECK_THAT(only_error(whole.substr(0, 1032)), Catch::Contains("cut short after ply 1"));
  CHECK_THAT(only_error(whole.substr(0, 500)), Catch::Contains("within the XQF header"));
  CHECK_THAT(only_error(xqf_file(10, {{"", true}, {"i1h1", true}, {"a8b7"}})),
             Catch::Contains("ply 2 (Black, a8b7)"));
  CHECK_THAT(only_error(xqf_file(10, {{"", true}, {"i1m1"}})), Catch::Contains("leaves the board"));
}

}  // namespace
}  // namespace qiguan::records
