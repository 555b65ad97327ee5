#include "server/features/library/entry.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>
#include <sodium.h>

#include "common/records/read.hpp"
#include "common/records/tags.hpp"
#include "common/records/write.hpp"
#include "server/base/refusal.hpp"
#include "server/base/unicode.hpp"
#include "server/words/simplified.hpp"

namespace qiguan::library {
namespace {

// A tag on one line and cut to length. Empty for PGN's placeholders, such as ? and ????.??.??.
std::string listed_tag(const records::Record& record, std::string_view name) {
  const std::string_view value = record.tag(name);
  if (value.find_first_not_of("?.-") == std::string_view::npos) return {};
  std::string listed(first_characters(value, kMaxListedCharacters));
  std::ranges::replace_if(
      listed, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
  return listed;
}

std::string listed_player(const records::Record& record, const std::string& side) {
  const std::string name = listed_tag(record, side);
  return name.empty() ? listed_tag(record, side + "Name") : name;
}

Summary summary_of(const records::Record& record) {
  const bool red_begins = record.game != records::kGomoku;
  const std::string_view result = records::standard_result(record.tag("Result")).value_or("*");
  return {.game = record.game,
          .players = {listed_player(record, red_begins ? "Red" : "Black"),
                      listed_player(record, red_begins ? "Black" : "White")},
          .title = listed_tag(record, "Title"),
          .event = listed_tag(record, "Event"),
          .date = listed_tag(record, "Date"),
          .result = game::result_named(result).value_or(game::Result::ongoing)};
}

// Stored fingerprints depend on this form, so it never changes.
std::string compact_form(std::string_view text) {
  std::string form = folded(text);
  std::erase_if(form, [](unsigned char byte) { return byte <= ' '; });
  return form;
}

// The same for 2024.03.09, 2024-3-9 14:00 and 2024年3月9日.
std::string day_in(std::string_view date) {
  constexpr int kPartsOfADay = 3;
  std::string day;
  for (int part = 0; part < kPartsOfADay; ++part) {
    const std::size_t first = date.find_first_of("123456789");
    if (first == std::string_view::npos) break;
    const std::string_view number = date.substr(first, date.find_first_not_of("0123456789", first) - first);
    day.append(number).append(".");
    date.remove_prefix(first + number.size());
  }
  return day;
}

std::string hex_digest(std::string_view text) {
  std::array<unsigned char, crypto_generichash_BYTES_MIN> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(text.data()),
                     text.size(), nullptr, 0);
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

// Leaves out what sources spell in their own ways, such as the event, but not comments and variations: an
// annotated game is no duplicate of the bare one.
std::string fingerprint_of(const records::Record& record, const Summary& summary) {
  std::string essence =
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n", record.game, record.start, compact_form(summary.players[0]),
                  compact_form(summary.players[1]), day_in(summary.date), name_of(summary.result));
  for (std::vector<records::NodeId> pending{records::kRoot}; !pending.empty();) {
    const records::NodeId node = pending.back();
    pending.pop_back();
    if (node != records::kNoNode) {
      essence.append(record.move(node)).append(" ").append(record.comment(node));
      pending.insert(pending.end(), {record.next_sibling(node), record.first_child(node)});
    }
    essence += '\0';
  }
  return hex_digest(essence);
}

std::size_t escaped_bytes(std::string_view text) {
  constexpr std::size_t kForAControl = 6;
  std::size_t bytes = 0;
  for (const unsigned char byte : text)
    bytes += byte < ' ' ? kForAControl : 1 + (byte == '"' || byte == '\\' ? 1 : 0);
  return bytes;
}

void check_notes(const records::Record& record) {
  const auto check = [](std::size_t bytes, std::string_view what) {
    if (bytes > kMaxNoteBytes)
      throw records::RecordError(fmt::format("{} come to more than {} KiB", what, kMaxNoteBytes / kIb),
                                 records::Fault::too_large);
  };
  check(note_bytes("", record.tags), "its tags");
  for (records::NodeId node = 0; node <= record.move_count(); ++node)
    check(note_bytes(record.comment(node), record.marks(node)), "the comment and marks of one move");
}

}  // namespace

std::size_t note_bytes(std::string_view comment, const std::vector<records::Tag>& tags) {
  constexpr std::size_t kAroundATag = 24;
  std::size_t bytes = escaped_bytes(comment);
  for (const records::Tag& tag : tags) bytes += tag.name.size() + escaped_bytes(tag.value) + kAroundATag;
  return bytes;
}

Entry entry_of(const records::Record& record) {
  const std::vector<std::string> moves = record.main_line();
  if (moves.size() > kMaxMainLinePlies) {
    throw records::RecordError(
        fmt::format("its main line has {} moves, and the library takes {}", moves.size(), kMaxMainLinePlies),
        records::Fault::too_large);
  }
  Entry entry{.outline = {summary_of(record), record.start, fmt::format("{}", fmt::join(moves, " "))},
              .text = records::write(record, records::Format::json)};
  if (entry.text.size() > kMaxGameBytes) {
    throw records::RecordError(fmt::format("its moves and comments come to {} KiB, and the library takes {}",
                                           (entry.text.size() + kIb - 1) / kIb, kMaxGameBytes / kIb),
                               records::Fault::too_large);
  }
  check_notes(record);
  entry.outline.summary.plies = moves.size();
  entry.outline.summary.bytes = std::ssize(entry.text);
  entry.fingerprint = fingerprint_of(record, entry.outline.summary);
  return entry;
}

void use_exact_fingerprint(Entry& entry) {
  entry.fingerprint = hex_digest(entry.text);
}

bool is_untitled(const records::Record& record) {
  const Summary summary = summary_of(record);
  return summary.title.empty() && summary.event.empty() && summary.players[0].empty() &&
         summary.players[1].empty();
}

records::Record record_in(std::string_view entry_text) {
  std::vector<records::Entry> entries = records::read_all(entry_text);
  if (auto* record = std::get_if<records::Record>(&entries.front())) return std::move(*record);
  throw Unavailable("a game in the library is damaged: " +
                    std::get<records::Broken>(entries.front()).message);
}

std::string search_form(std::string_view text) {
  return words::simplified(compact_form(text));
}

}  // namespace qiguan::library
