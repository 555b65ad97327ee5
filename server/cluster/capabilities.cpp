#include "server/cluster/capabilities.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/split.hpp>

#include "common/catalog.hpp"

namespace qiguan::cluster {
namespace {

constexpr std::string_view kFirstReleaseCapabilities =
    "xiangqi,xiangqi:wxf-refuse,xiangqi:wxf,gomoku,gomoku:freestyle,gomoku:standard,gomoku:renju";

std::string rule_capability(std::string_view game_name, std::string_view rule) {
  return fmt::format("{}:{}", game_name, rule);
}

}  // namespace

Capabilities built_in_capabilities() {
  Capabilities all{kKeepSidesCapability, kNoUndoCapability, kCloseTableCapability, kTournamentsCapability};
  for (const game::Kind& kind : game::kinds()) {
    all.emplace(kind.name);
    for (const std::string_view rule : kind.rules) all.insert(rule_capability(kind.name, rule));
    for (const game::Opening& opening : kind.openings) all.insert(rule_capability(kind.name, opening.name));
  }
  return all;
}

std::vector<std::string> capabilities_needed(const Terms& terms) {
  std::vector<std::string> needed{rule_capability(terms.game, terms.rule)};
  if (!terms.opening.empty()) needed.push_back(rule_capability(terms.game, terms.opening));
  if (terms.keep_sides) needed.emplace_back(kKeepSidesCapability);
  if (!terms.undo) needed.emplace_back(kNoUndoCapability);
  return needed;
}

std::vector<std::string> capabilities_needed(const rooms::Command& command) {
  // An owner that ignores the flag would abort a battle that has begun meanwhile.
  const auto* abort = std::get_if<rooms::Abort>(&command.action);
  if (abort && abort->closes_table) return {kCloseTableCapability};
  const auto* pair = std::get_if<rooms::SeatPair>(&command.action);
  if (pair && pair->fixture) return {kTournamentsCapability};
  return {};
}

std::string encode_capabilities(const Capabilities& capabilities) {
  return fmt::to_string(fmt::join(capabilities, ","));
}

Capabilities decode_capabilities(std::string_view announced) {
  const std::string names(announced.empty() ? kFirstReleaseCapabilities : announced);
  Capabilities capabilities;
  boost::split(capabilities, names, [](char byte) { return byte == ','; });
  return capabilities;
}

}  // namespace qiguan::cluster
