#include "common/records/read.hpp"

#include <utility>

#include "common/records/file_error.hpp"
#include "common/records/read_ahead.hpp"
#include "common/records/record_file.hpp"
#include "common/records/zip/entries.hpp"
#include "common/records/zip/entry_kind.hpp"

namespace qiguan::records {
namespace {

Broken no_game() {
  return {
      0,
      "no game found: expected PGN, a list of moves, DhtmlXQ, XQF, CBR, CBL, CBF, SGF, psq or JSON, or a zip "
      "archive of them",
      Fault::no_game};
}

void name_entry(Entry& entry, const std::string& name) {
  if (auto* broken = std::get_if<Broken>(&entry)) {
    broken->message.insert(0, name + ": ");
    broken->entry_name = name;
  }
}

}  // namespace

Reader::Reader(text::ByteSource source) : source_(std::move(source)) {}

Reader::~Reader() = default;

std::optional<Entry> Reader::next() {
  std::optional<Entry> entry;
  try {
    entry = read_entry();
  } catch (const FileError& error) {
    file_.reset();
    entry = Broken{0, error.what(), error.fault};
  }
  if (!entry && !gave_entry_) entry = no_game();
  gave_entry_ = true;
  game_number_ = file_ ? file_->games() : 0;
  entry_name_ = zip_ ? zip_->name() : "";
  if (entry && !entry_name_.empty()) name_entry(*entry, entry_name_);
  return entry;
}

// Throws FileError if a whole file can't be read, and can then go on with the next one.
std::optional<Entry> Reader::read_entry() {
  if (source_) open(std::exchange(source_, nullptr));
  for (;;) {
    if (file_) {
      const bool may_lack_games = zip_ && kind_of_entry(zip_->name()) == EntryKind::unknown;
      while (std::optional<Entry> entry = file_->next()) {
        const auto* broken = std::get_if<Broken>(&*entry);
        if (!may_lack_games || broken == nullptr || broken->fault != Fault::no_game) return entry;
      }
      const bool empty = std::exchange(file_, nullptr)->games() == 0;
      if (empty && !may_lack_games) return no_game();
    }
    std::optional<text::ByteSource> source = zip_ ? zip_->next() : std::nullopt;
    if (!source) return std::nullopt;
    open(std::move(*source));
  }
}

void Reader::open(text::ByteSource source) {
  const std::string head = peek(source, kSignatureBytes);
  if (!opens_zip(head)) {
    file_ = std::make_unique<RecordFile>(head, std::move(source));
    return;
  }
  if (!zip_) zip_ = std::make_unique<ZipEntries>();
  zip_->enter(std::move(source));
}

std::vector<Entry> read_all(std::string_view bytes) {
  Reader reader(text::source_of(bytes));
  std::vector<Entry> entries;
  while (std::optional<Entry> entry = reader.next()) entries.push_back(std::move(*entry));
  return entries;
}

}  // namespace qiguan::records
