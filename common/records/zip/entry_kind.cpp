#include "common/records/zip/entry_kind.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

constexpr auto kRecordExtensions = std::to_array<std::string_view>(
    {".cbf", ".cbl", ".cbr", ".ccm", ".che", ".mxq", ".pgn", ".psq", ".sgf", ".ubb", ".wxf", ".xqf", ".zip"});
constexpr auto kJunkExtensions = std::to_array<std::string_view>(
    {".bat", ".bmp", ".chm", ".css",  ".db",  ".dll",  ".doc", ".docx", ".exe",
     ".gif", ".ico", ".ini", ".jpeg", ".jpg", ".js",   ".lnk", ".md",   ".nfo",
     ".odt", ".pdf", ".png", ".svg",  ".url", ".webp", ".xls", ".xlsx"});
constexpr auto kReadmeWords =
    std::to_array<std::string_view>({"readme", "read me", "read_me", "license", "licence", "copying", "说明",
                                     "說明", "必读", "必讀", "自述"});

}  // namespace

EntryKind kind_of_entry(std::string_view path) {
  const std::string whole = '/' + text::lower_case(path);
  const std::string name = whole.substr(whole.rfind('/') + 1);
  const auto within = [&](std::string_view folder) { return whole.find(folder) != std::string::npos; };
  const auto has_extension = [&](std::string_view extension) { return name.ends_with(extension); };
  const auto has_word = [&](std::string_view word) { return name.find(word) != std::string::npos; };

  if (name.empty() || name.starts_with('.') || within("/__macosx/") || within("/.git/"))
    return EntryKind::junk;
  if (std::ranges::any_of(kRecordExtensions, has_extension)) return EntryKind::record;
  if (std::ranges::any_of(kJunkExtensions, has_extension) || std::ranges::any_of(kReadmeWords, has_word))
    return EntryKind::junk;
  return EntryKind::unknown;
}

}  // namespace qiguan::records
