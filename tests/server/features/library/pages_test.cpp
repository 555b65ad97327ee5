#include <catch2/catch.hpp>

#include "common/text/utf8.hpp"
#include "server/features/library/pages.hpp"
#include "tests/server/features/library/support.hpp"

namespace qiguan::library {
namespace {

ParsedGame parsed(const std::string& file) {
  Entry entry = entry_in(file);
  return {entry.outline.summary, record_in(entry.text)};
}

}  // namespace

TEST_CASE("a variation's nodes have the positions and names of their own line") {
  const TreePage page = tree_page(parsed("{intro} 1. h2e2 h9g7 (1... h7e7 {same side} 2. e2e6) 2. h0g2"), 0);
  std::vector<std::string> names;
  names.reserve(page.nodes.size());
  for (const Node& node : page.nodes) names.push_back(node.notation);
  CHECK(names == std::vector<std::string>{"", "炮二平五", "马8进7", "马二进三", "炮8平5", "炮五进四"});
  CHECK(page.nodes[0].comment == "intro");
  CHECK(page.nodes[4].parent == page.nodes[1].id);
  CHECK(page.nodes[4].comment == "same side");
  CHECK(page.nodes[5].fen == "rnbakabnr/9/1c2c4/p1p1C1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 2");
  CHECK_FALSE(page.next);
}

TEST_CASE("a large game comes in pages that lose nothing") {
  std::string comment;
  for (int i = 0; i < 30'001; ++i) comment += "棋";
  std::string moves = "h0g2 {" + comment + "} h9g7 {" + comment + "} g2h0 {" + comment + "} g7h9\n";
  for (int i = 0; i < 400; ++i) moves += "h0g2 h9g7 g2h0 g7h9\n";
  ParsedGame game = parsed(moves);

  std::vector<std::size_t> sizes;
  for (std::optional<std::size_t> next = 0; next;) {
    const TreePage page = tree_page(game, *next);
    CHECK(page.nodes.at(0).id == *next);
    sizes.push_back(page.nodes.size());
    next = page.next;
  }
  CHECK(sizes == std::vector<std::size_t>{2, 1, 1000, 602});

  std::string text;
  for (std::optional<std::size_t> next = 0; next;) {
    const FilePage page = file_page(game, std::nullopt, *next);
    CHECK(page.text.size() <= kMaxPageBytes);
    CHECK(text::is_utf8(page.text));
    text += page.text;
    next = page.next;
  }
  CHECK((entry_in(text).fingerprint == entry_in(moves).fingerprint));
  CHECK(code_of([&] { file_page(game, std::nullopt, text.find("棋") + 1); }) == "bad_request");
  CHECK(code_of([&] { file_page(game, std::nullopt, text.size() + 1); }) == "bad_request");
  CHECK(code_of([&] { file_page(game, records::Format::sgf, 0); }) == "bad_request");
}

}  // namespace qiguan::library
