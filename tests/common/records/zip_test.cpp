#include <archive.h>
#include <archive_entry.h>

#include <catch2/catch.hpp>

#include "common/records/zip/entries.hpp"
#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

using Catch::Contains;
using Catch::StartsWith;

// Names are stored as their bytes, with no mark of their encoding.
std::string zip_of(const std::vector<std::pair<std::string, std::string>>& files, const char* options = "") {
  std::string bytes;
  archive* writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_options(writer, options);
  archive_write_set_passphrase(writer, "secret");
  archive_write_set_bytes_in_last_block(writer, 1);
  const auto append = [](archive*, void* out, const void* block, std::size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &bytes, nullptr, append, nullptr);
  for (const auto& [name, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, std::ssize(content));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

std::vector<std::string> entry_names(std::string_view zip) {
  std::size_t given = 0;
  Reader reader(testing::trickle(zip, 7, given));
  std::vector<std::string> names;
  while (reader.next()) names.push_back(reader.entry_name() + '#' + std::to_string(reader.game_number()));
  return names;
}

TEST_CASE("a zip archive gives the games of its files, each with its entry's name") {
  const std::string zip = zip_of({{"a/", ""},
                                  {"a/1.pgn", "1. h2e2 *\n[Red \"B\"]\n1. b2e2 *"},
                                  {"inner.zip", zip_of({{"2.sgf", "(;B[hh])"}})},
                                  {"3.txt", testing::encoded("炮二平五 马８进７", "GBK")}},
                                 GENERATE("zip:compression=store", "zip:compression=deflate"));
  CHECK(outline(zip) == "h2e2 | b2e2 | h8 | h2e2 h9g7");
  CHECK(entry_names(zip) ==
        std::vector<std::string>{"a/1.pgn#1", "a/1.pgn#2", "inner.zip/2.sgf#1", "3.txt#1"});
  CHECK(entry_names("h2e2") == std::vector<std::string>{"#1"});
}

TEST_CASE("entry names are read in UTF-8, GBK and Big5") {
  const std::string name = "殘局/七星聚會.pgn";
  CHECK(entry_names(zip_of({{testing::encoded(name, GENERATE("UTF-8", "GBK", "BIG5")), "h2e2"}})).at(0) ==
        name + "#1");
  for (const auto& [short_name, encoding] : {std::pair{"实战/图1.pgn", "GBK"}, {"Hương été.pgn", "UTF-8"}})
    CHECK(entry_names(zip_of({{testing::encoded(short_name, encoding), "h2e2"}})).at(0) ==
          short_name + std::string("#1"));
  std::string marked = zip_of({{name, "h2e2"}});
  marked[7] |= 0x08;  // the flag that says UTF-8
  CHECK(entry_names(marked).at(0) == name + "#1");
  CHECK(entry_names(zip_of({{"a\\b\n.pgn", "h2e2"}})).at(0) == "a/b .pgn#1");
}

TEST_CASE("what is no record is passed over, unless it is named as one") {
  const std::string junk = "1. e5e4";
  CHECK(outline(zip_of({{"__MACOSX/._1.pgn", junk},
                        {"a/.DS_Store", junk},
                        {"README.txt", junk},
                        {"使用说明.txt", junk},
                        {"cover.JPG", junk},
                        {"notes.txt", "Thanks for downloading."},
                        {"./布局说明.pgn", "h2e2"}})) == "h2e2");
  CHECK_THAT(only_error(zip_of({{"empty.pgn", ""}})), StartsWith("empty.pgn: no game found"));
  CHECK_THAT(only_error(zip_of({{"readme", "h2e2"}})), StartsWith("no game found"));
  CHECK_THAT(only_error(zip_of({})), StartsWith("no game found"));
}

TEST_CASE("an error names its entry, and spares the others") {
  std::string zip =
      zip_of({{"1.pgn", "1. e5e4"}, {"2.pgn", "1. c3c4"}, {"3.rar", "Rar!\x1A\x07"}, {"4.pgn", "h2e2"}});
  zip.at(zip.find("PK\x07\x08", zip.find("2.pgn")) + 4) ^= 1;  // its checksum
  CHECK_THAT(outline(zip), StartsWith("1.pgn: game 1, line 1: ply 1") &&
                               Contains("| 2.pgn: the file can't be unpacked: ZIP bad CRC") &&
                               Contains("| 3.rar: the file's format is RAR") && Catch::EndsWith("| h2e2"));
  CHECK(std::get<Broken>(read_all(zip).front()).entry_name == "1.pgn");
  CHECK_THAT(outline(zip_of({{"1.pgn", "h2e2"}}, "zip:encryption=zipcrypt")),
             StartsWith("1.pgn: the file is encrypted"));
}

TEST_CASE("an archive that is cut short anywhere says so") {
  const std::string zip =
      zip_of({{"1.pgn", "h2e2"}, {"in.zip", zip_of({{"2.pgn", "b2e2"}})}, {"3.pgn", "c3c4"}});
  for (std::size_t size = 4; size < zip.rfind("PK\x07\x08"); ++size) {
    CAPTURE(size);
    REQUIRE_THAT(outline(zip.substr(0, size)), Contains("the zip archive can't be read from here on"));
  }
}

TEST_CASE("a failure of the source passes through an archive") {
  const std::string zip = zip_of({{"1.pgn", std::string(50'000, ' ') + "h2e2"}}, "zip:compression=store");
  std::size_t given = 0;
  Reader reader([&, bytes = testing::trickle(zip, 1000, given)](std::span<char> buffer) {
    if (given > 20'000) throw std::logic_error("unplugged");
    return bytes(buffer);
  });
  CHECK_THROWS_WITH(reader.next(), "unplugged");
}

TEST_CASE("archives have limits") {
  std::string nested = "h2e2";
  for (std::size_t depth = 0; depth < kMaxZipDepth; ++depth) nested = zip_of({{"a.zip", nested}});
  CHECK(outline(nested) == "h2e2");
  CHECK(outline(zip_of({{"a.zip", nested}, {"b.pgn", "b2e2"}})) ==
        "a.zip/a.zip/a.zip: zip archives nest more than 3 deep | b2e2");

  const std::string bomb =
      zip_of({{"1.pgn", "h2e2"}, {"big.jpg", std::string(kUnpackedBytesAtAnyRatio, ' ')}, {"2.pgn", "b2e2"}});
  CHECK(
      outline(bomb) ==
      "h2e2 | big.jpg: the zip archive unpacks to more than 100 times its size; the rest of it is not read");

  const std::string folder = zip_of({{"a/", ""}});
  const std::string entry = folder.substr(0, folder.find("PK\x01\x02"));
  CHECK_THAT(only_error(testing::repeated(entry, kMaxZipEntries) + folder),
             Contains("more than 200000 entries"));
}

}  // namespace
}  // namespace qiguan::records
