#include "server/features/replays/link_preview.hpp"

#include <fmt/core.h>

#include "server/rpc/client_files.hpp"

namespace qiguan::replays {
namespace {

std::string summary_of(const archive::BattleHead& battle) {
  const game::Result result = battle.outcome.result;
  std::string moves = fmt::format("{} 步 moves", battle.plies);
  if (result == game::Result::ongoing) return moves;
  if (result == game::Result::draw) return "和棋 Draw · " + moves;
  const User& winner = battle.players[result == game::Result::first_wins ? 0 : 1];
  return fmt::format("{} 胜 won · {}", winner.name, moves);
}

}  // namespace

std::string link_preview(const archive::BattleHead& battle, std::string_view site_title) {
  const std::string title = rpc::escape_html(
      fmt::format("{} vs {} · {}", battle.players[0].name, battle.players[1].name, site_title));
  return fmt::format(R"(<title>{0}</title><meta property="og:title" content="{0}" />)"
                     R"(<meta name="description" content="{1}" />)"
                     R"(<meta property="og:description" content="{1}" />)",
                     title, rpc::escape_html(summary_of(battle)));
}

}  // namespace qiguan::replays
