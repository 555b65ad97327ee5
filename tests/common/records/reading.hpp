#pragma once

#include <catch2/catch.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/read.hpp"

namespace qiguan::records {

// A line of play as `h2e2 {comment} (b2e2) h9g7`, from one of its moves on.
inline std::string outline_from(const Record& record, NodeId node) {
  std::string text;
  for (; node != kNoNode; node = record.first_child(node)) {
    text.append(text.empty() ? "" : " ").append(record.move(node));
    if (!record.comment(node).empty())
      text.append(node == kRoot ? "{" : " {").append(record.comment(node)).append("}");
    if (node == kRoot || record.first_child(record.parent(node)) != node) continue;
    for (NodeId other = record.next_sibling(node); other != kNoNode; other = record.next_sibling(other)) {
      text.append(" (").append(outline_from(record, other)).append(")");
    }
  }
  return text;
}

// Each game's outline or error, with ` | ` between games.
inline std::string outline(std::string_view file) {
  std::string text;
  bool first = true;
  for (const Entry& entry : read_all(file)) {
    const auto* record = std::get_if<Record>(&entry);
    text.append(first ? "" : " | ")
        .append(record ? outline_from(*record, kRoot) : std::get<Broken>(entry).message);
    first = false;
  }
  return text;
}

inline Record only_game(std::string_view file) {
  const std::vector<Entry> entries = read_all(file);
  REQUIRE(entries.size() == 1);
  if (const auto* broken = std::get_if<Broken>(&entries.front())) FAIL(broken->message);
  return std::get<Record>(entries.front());
}

inline std::string only_error(std::string_view file) {
  const std::vector<Entry> entries = read_all(file);
  REQUIRE(entries.size() == 1);
  if (const auto* record = std::get_if<Record>(&entries.front()))
    FAIL("read as " << outline_from(*record, kRoot));
  return std::get<Broken>(entries.front()).message;
}

// The messages of every game's warnings, one on a line.
inline std::string warnings_of(std::string_view file) {
  std::string text;
  for (const Entry& entry : read_all(file)) {
    if (const auto* record = std::get_if<Record>(&entry)) {
      for (const Warning& warning : record->warnings) text.append(warning.message).append("\n");
    }
  }
  return text;
}

// Black's chariot stands on a8 and Red's on i1; either side can be the one to move.
inline constexpr const char* kChariotsBoard = "3k5/r8/9/9/9/9/9/9/8R/4K4";

}  // namespace qiguan::records
