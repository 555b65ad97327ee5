#include "server/features/library/importer.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <thread>

#include <fmt/core.h>

#include "common/records/record_error.hpp"
#include "common/text/decoder.hpp"
#include "common/text/strings.hpp"
#include "server/base/unicode.hpp"

namespace qiguan::library {
namespace {

constexpr std::size_t kMaxStepGames = 128;
constexpr std::size_t kMaxStepBytes = 256 * kIb;
// Fingerprints are random, so a commit rewrites a page of their index for nearly every game, unless it holds
// several games for each page.
constexpr std::size_t kMaxBatchGames = 4096;
constexpr std::size_t kMaxBatchBytes = 2 * kMib;

std::string_view detail_of(records::Fault fault) {
  constexpr std::array<std::string_view, 5> kWords{"malformed", "no_game", "bad_position", "bad_move",
                                                   "too_large"};
  return kWords.at(static_cast<std::size_t>(fault));
}

std::string_view detail_of(records::Warning::Kind kind) {
  switch (kind) {
    case records::Warning::Kind::cut_variation:
      return "cut_variation";
    case records::Warning::Kind::unused_position:
      return "unused_position";
    case records::Warning::Kind::unused_moves:
      return "unused_moves";
    case records::Warning::Kind::round_order:
      return "round_order";
    case records::Warning::Kind::guess:
      return "guess";
  }
  return {};
}

Problem problem_at(Problem place, const std::string& cause, std::string_view detail) {
  place.message =
      fmt::format("{}{}game {}: {}", place.entry, place.entry.empty() ? "" : ": ", place.game, cause);
  place.detail = detail;
  return place;
}

// Empty if the file has no name that can be shown. A name on disk may be in any encoding.
std::string title_at(const Problem& place) {
  const std::filesystem::path file(place.entry.empty() ? place.file : place.entry);
  const std::string name(text::trim(text::to_utf8(file.stem().string())));
  if (!has_visible_character(name) || has_control_character(name)) return {};
  return place.game > 1 ? fmt::format("{} ({})", name, place.game) : name;
}

}  // namespace

std::optional<std::string> lack_of_room(const Addition& addition, const Contributor& by) {
  if (addition.fate == Addition::Fate::owner_full)
    return fmt::format("you may keep {} games, or {} MiB, in the library", by.quota.games,
                       by.quota.bytes / kMib);
  if (addition.fate == Addition::Fate::library_crowded)
    return fmt::format("the library is nearly full, so you may keep only {} games, or {} MiB",
                       kGuestQuota.games, kGuestQuota.bytes / kMib);
  if (addition.fate == Addition::Fate::library_full) {
    const Quota& room = by.may_fill_library() ? kLibraryQuota : kRoomForUsers;
    return fmt::format("the library is full at {} games, or {} MiB", room.games, room.bytes / kMib);
  }
  return std::nullopt;
}

void Importer::open(std::string file, text::ByteSource source) {
  reader_.emplace(std::move(source));
  file_ = std::move(file);
}

bool Importer::step() {
  records::Reader& reader = reader_.value();
  const std::size_t last_byte = batch_bytes_ + kMaxStepBytes;
  for (std::size_t count = 0; count < kMaxStepGames && batch_bytes_ < last_byte; ++count) {
    std::optional<records::Entry> entry = reader.next();
    if (!entry) return false;
    take(std::move(*entry), {file_, reader.entry_name(), ++games_read_, reader.game_number()});
    if (batch_.size() == kMaxBatchGames || batch_bytes_ >= kMaxBatchBytes) {
      flush();
      break;
    }
  }
  return true;
}

void Importer::take(records::Entry entry, Problem place) {
  if (const auto* broken = std::get_if<records::Broken>(&entry)) {
    fail({place.file, place.entry, place.order, broken->game, broken->message, detail_of(broken->fault),
          broken->line, broken->ply});
    return;
  }
  auto& record = std::get<records::Record>(entry);
  if (std::ranges::count(by_.withheld_games, record.game) > 0) {
    const std::string cause =
        "the site is being upgraded, and not all its servers have " + record.game + " yet";
    return fail(problem_at(std::move(place), cause, "upgrading"));
  }
  if (is_untitled(record)) record.set_tag("Title", title_at(place));
  try {
    batch_.push_back(entry_of(record));
  } catch (const records::RecordError& error) {
    fail(problem_at(std::move(place), error.what(), detail_of(error.fault)));
    return;
  }
  batch_bytes_ += batch_.back().text.size();
  for (const records::Warning& warning : record.warnings) batch_bytes_ += warning.message.size();
  origins_.push_back({std::move(place), std::move(record.warnings)});
}

void Importer::fail(Problem failure) {
  ++totals_.failed;
  listener_.failed(std::move(failure));
}

void Importer::warn(const Origin& origin) {
  for (const records::Warning& warning : origin.warnings) {
    Problem problem = problem_at(origin.place, warning.message, detail_of(warning.kind));
    problem.line = warning.line;
    problem.ply = warning.ply;
    problem.text = warning.text;
    ++totals_.warnings;
    listener_.warned(std::move(problem));
  }
}

void Importer::flush() {
  if (batch_.empty()) return;
  using std::chrono::steady_clock;
  std::vector<Addition> additions;
  std::optional<steady_clock::time_point> file_locked_at;
  connection_.read([](store::Sql& sql) {
    // Or SQLite writes the index's pages to disk again and again within the transaction.
    if (sql.dialect() == store::Sql::Dialect::sqlite)
      sql.run_plain("PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY");
  });
  connection_.write([&](store::Sql& sql) {
    if (sql.dialect() == store::Sql::Dialect::sqlite) file_locked_at = steady_clock::now();
    additions = add_games(sql, by_, batch_, now_ms_);
  });
  // SQLite's other writers poll for its one lock, and would seldom find it free without this pause.
  constexpr std::chrono::milliseconds kLongestPause{200};
  if (file_locked_at)
    std::this_thread::sleep_for(
        std::min<steady_clock::duration>(steady_clock::now() - *file_locked_at, kLongestPause));

  for (std::size_t i = 0; i < additions.size(); ++i) {
    if (const auto cause = lack_of_room(additions[i], by_)) {
      fail(problem_at(origins_[i].place, *cause, "library_full"));
    } else {
      ++(additions[i].fate == Addition::Fate::added ? totals_.imported : totals_.duplicates);
      listener_.stored(additions[i].id);
      warn(origins_[i]);
    }
  }
  batch_.clear();
  origins_.clear();
  batch_bytes_ = 0;
}

}  // namespace qiguan::library
