#include "server/features/ratings/opening_names.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "common/gomoku/point.hpp"

namespace qiguan::ratings {
namespace {

constexpr const char* kOtherOpening = "other";

// By Red's first move, on either wing.
std::string xiangqi_opening(std::span<const std::string> moves) {
  static const std::map<std::string, std::string> names{
      {"h2e2", "central_cannon"}, {"b2e2", "central_cannon"}, {"h2d2", "palace_cannon"},
      {"b2f2", "palace_cannon"},  {"h2f2", "corner_cannon"},  {"b2d2", "corner_cannon"},
      {"c3c4", "pawn"},           {"g3g4", "pawn"},           {"c0e2", "elephant"},
      {"g0e2", "elephant"},       {"b0c2", "horse"},          {"h0g2", "horse"}};
  const auto found = names.find(moves.front());
  return found == names.end() ? kOtherOpening : found->second;
}

// The 26 openings of renju, under any of the board's eight symmetries.
std::string gomoku_opening(std::span<const std::string> moves) {
  struct Family {
    std::string name;
    std::string second;
    std::vector<std::string> thirds;
  };
  static const std::array families{
      Family{
          "direct_", "h9", {"h10", "i10", "j10", "i9", "j9", "i8", "j8", "h7", "i7", "j7", "h6", "i6", "j6"}},
      Family{"indirect_",
             "i9",
             {"j10", "j9", "j8", "j7", "j6", "i8", "i7", "i6", "h7", "h6", "g7", "g6", "f6"}}};
  const auto turned = [](const std::string& move, int symmetry) {
    gomoku::Point point = gomoku::parse_point(move).value_or(gomoku::Point());
    if (symmetry & 1) point.column = gomoku::kSize - 1 - point.column;
    if (symmetry & 2) point.row = gomoku::kSize - 1 - point.row;
    if (symmetry & 4) std::swap(point.column, point.row);
    return gomoku::point_name(point);
  };
  if (moves.size() < kOpeningPlies || moves[0] != "h8") return kOtherOpening;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    for (const auto& [name, second, thirds] : families) {
      const auto third = std::ranges::find(thirds, turned(moves[2], symmetry));
      if (turned(moves[1], symmetry) == second && third != thirds.end())
        return name + std::to_string(third - thirds.begin() + 1);
    }
  }
  return kOtherOpening;
}

}  // namespace

std::string opening_name(std::string_view game, std::span<const std::string> moves) {
  if (moves.empty()) return "";
  if (game == "xiangqi") return xiangqi_opening(moves);
  return game == "gomoku" ? gomoku_opening(moves) : "";
}

}  // namespace qiguan::ratings
