#include "common/records/unsupported_formats.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

using namespace std::string_view_literals;

// The name, then a version byte such as 0x15, where text would go on with a letter or a blank.
bool is_old_ccbridge(std::string_view head) {
  constexpr std::string_view kName = "CCBridge";
  if (!head.starts_with(kName) || head.size() == kName.size()) return false;
  const auto version = static_cast<unsigned char>(head[kName.size()]);
  return version < ' ' && "\t\n\r"sv.find(head[kName.size()]) == std::string_view::npos;
}

// Nothing but numbers: one of unknown use, the count of moves, then ten for each move, of which the fourth to
// the seventh are its points.
bool is_che(std::string_view head) {
  if (head.find_first_not_of("0123456789 \r\n\0"sv) != std::string_view::npos) return false;
  std::istringstream numbers{std::string(head)};
  std::array<unsigned, 12> first{};
  for (unsigned& number : first) numbers >> number;
  return numbers && std::all_of(first.begin() + 5, first.begin() + 9, [](unsigned at) { return at <= 10; });
}

// Strings with a length byte: twelve about the game, then one for each move, such as `7C-4C`, then `Ends`.
bool is_mxq(std::string_view head) {
  std::string_view field;
  for (int count = 0; count < 13; ++count) {
    const std::size_t size = head.empty() ? 0 : static_cast<unsigned char>(head.front());
    if (size >= head.size()) return false;
    field = head.substr(1, size);
    head.remove_prefix(1 + size);
  }
  const auto is_point = [&](std::size_t at) {
    return text::is_digit(field[at]) && field[at + 1] >= 'A' && field[at + 1] <= 'J';
  };
  return field == "Ends" || (field.size() == 5 && is_point(0) && is_point(3));
}

// Seven bytes a move, which end in the two files and the two ranks.
bool is_ccm(std::string_view head) {
  constexpr std::size_t kMoveBytes = 7;
  if (head.size() < kMoveBytes) return false;
  for (head = head.substr(0, 8 * kMoveBytes); head.size() >= kMoveBytes; head.remove_prefix(kMoveBytes)) {
    const auto at = [&](std::size_t index) { return static_cast<unsigned char>(head[index]); };
    if (at(3) > 8 || at(4) > 8 || at(5) > 9 || at(6) > 9 || (at(3) == at(4) && at(5) == at(6))) return false;
  }
  return true;
}

struct UnsupportedFormat {
  bool (*matches)(std::string_view head);
  std::string_view name;
  std::string_view advice;
};

constexpr std::string_view kSaveAsPgn = "save the games as PGN or XQF";
constexpr std::string_view kUnpack = "unpack it, or pack its files as zip";

constexpr auto kUnsupportedFormats = std::to_array<UnsupportedFormat>({
    {is_old_ccbridge, "an older version of CCBridge (象棋桥)", "save it again with CCBridge 3, or as PGN"},
    {[](std::string_view head) { return head.starts_with("\xFFRenLib\xFF"); }, "RenLib",
     "save the games as SGF"},
    {[](std::string_view head) { return head.starts_with("Rar!\x1A\x07"); }, "RAR", kUnpack},
    {[](std::string_view head) { return head.starts_with("7z\xBC\xAF\x27\x1C"); }, "7z", kUnpack},
    {[](std::string_view head) { return head.starts_with("\x1F\x8B\x08"); }, "gzip", kUnpack},
    {is_che, "CHE (QQ象棋)", kSaveAsPgn},
    {is_mxq, "MXQ (弈天)", kSaveAsPgn},
    {is_ccm, "CCM (中国游戏中心)", kSaveAsPgn},
});

}  // namespace

std::optional<std::string> unsupported_format_message(std::string_view head) {
  for (const UnsupportedFormat& format : kUnsupportedFormats) {
    if (format.matches(head)) {
      return "the file's format is " + std::string(format.name) + ", which is not supported; " +
             std::string(format.advice);
    }
  }
  return std::nullopt;
}

}  // namespace qiguan::records
