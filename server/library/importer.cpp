#include "server/library/importer.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include <fmt/core.h>

#include "common/records/record_error.hpp"

namespace qiguan::library {
namespace {

constexpr std::size_t kMaxBatchGames = 128;
constexpr std::size_t kMaxBatchBytes = 256 * kIb;

std::string_view detail_of(records::Fault fault) {
  constexpr std::array<std::string_view, 5> kWords{"malformed", "no_game", "bad_position", "bad_move",
                                                   "too_large"};
  return kWords.at(static_cast<std::size_t>(fault));
}

}  // namespace

std::optional<std::string> lack_of_room(const Addition& addition, const Contributor& by) {
  if (addition.fate == Addition::Fate::owner_full)
    return fmt::format("you may keep {} games, or {} MiB, in the library", by.quota.games,
                       by.quota.bytes / kMib);
  if (addition.fate == Addition::Fate::library_full)
    return fmt::format("the library is full at {} games, or {} MiB", kLibraryQuota.games,
                       kLibraryQuota.bytes / kMib);
  return std::nullopt;
}

void Importer::open(std::string file, text::ByteSource source) {
  reader_.emplace(std::move(source));
  at_ = {std::move(file), 0};
}

bool Importer::step() {
  for (std::size_t count = 0; count < kMaxBatchGames; ++count) {
    const std::optional<records::Entry> entry = reader_.value().next();
    if (!entry) return false;
    take(*entry);
    if (batch_.size() == kMaxBatchGames || batch_bytes_ >= kMaxBatchBytes) {
      flush();
      break;
    }
  }
  return true;
}

void Importer::take(const records::Entry& entry) {
  ++at_.game;
  if (const auto* broken = std::get_if<records::Broken>(&entry)) {
    ++totals_.failed;
    listener_.failed(
        {at_.file, broken->game, broken->message, detail_of(broken->fault), broken->line, broken->ply});
    return;
  }
  try {
    batch_.push_back(entry_of(std::get<records::Record>(entry)));
    origins_.push_back(at_);
    batch_bytes_ += batch_.back().text.size();
  } catch (const records::RecordError& error) {
    fail(at_, error.what(), detail_of(error.fault));
  }
}

void Importer::fail(const Origin& origin, const std::string& cause, std::string_view detail) {
  ++totals_.failed;
  listener_.failed({origin.file, origin.game, fmt::format("game {}: {}", origin.game, cause), detail});
}

void Importer::flush() {
  if (batch_.empty()) return;
  using std::chrono::steady_clock;
  std::vector<Addition> additions;
  std::optional<steady_clock::time_point> file_locked_at;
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
      fail(origins_[i], *cause, "library_full");
    } else {
      ++(additions[i].fate == Addition::Fate::added ? totals_.imported : totals_.duplicates);
      listener_.stored(additions[i].id);
    }
  }
  batch_.clear();
  origins_.clear();
  batch_bytes_ = 0;
}

}  // namespace qiguan::library
