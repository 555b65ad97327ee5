// A tournament's files, over HTTP.
#include <functional>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/features/replays/download.hpp"
#include "server/features/tournaments/module.hpp"
#include "server/features/tournaments/rounds.hpp"
#include "server/features/tournaments/sheets.hpp"

namespace qiguan::tournaments {
namespace {

constexpr std::string_view kDownloadsPath = "/api/tournaments/";
constexpr std::int64_t kDownloadsAMinute = 30;  // from one address

net::HttpResponse attachment(const std::string& filename, std::string_view media_type, std::string bytes) {
  net::HttpResponse response{200, std::string(media_type), std::move(bytes)};
  response.headers.emplace_back("Content-Disposition", "attachment; filename=\"" + filename + '"');
  return response;
}

records::Record record_of_board(const Tournament& tournament, BoardNumber number,
                                archive::BattleRecord battle) {
  // An arbiter may have corrected the result.
  const Board& board = tournament.board_at(number);
  if (result_of(battle.head.outcome) != board.result) battle.head.outcome = outcome_of(board);
  records::Record record = replays::game_tree_of(battle);
  record.set_tag("Event", tournament.settings.name);
  record.set_tag("Round", std::to_string(number.round));
  record.set_tag("Board", std::to_string(number.board));
  return record;
}

// Those that have ended. It takes a round at a time, so that it holds no worker for long.
Task<net::HttpResponse> games_file(Services& services, Worker& analyst, StatePtr state,
                                   net::HttpRequest request) {
  const Tournament& tournament = state->tournament;
  const std::string& game = tournament.settings.terms.game;
  const std::optional<std::string> format_name = rpc::query_parameter(request, "format");
  const records::Format format =
      format_name ? replays::format_named(*format_name) : records::default_format(game);
  if (!records::fits(format, game))
    throw Refusal(Code::bad_request,
                  fmt::format("A {} battle can't be written as {}.", game, name_of(format)));
  const std::optional<std::string> only_round = rpc::query_parameter(request, "round");
  if (only_round) {
    const std::size_t number = text::whole_number(*only_round).value_or(0);
    tournament.round_at(number <= tournament.rounds.size() ? static_cast<int>(number) : 0);
  }

  records::FileWriter writer(format);
  std::string file;
  for (int round = 1; round <= tournament.round; ++round) {
    if (only_round && text::whole_number(*only_round) != static_cast<std::size_t>(round)) continue;
    std::map<int, archive::BattleRecord> battles;  // by board
    co_await services.database.read([&](store::Sql& sql) {
      for (int board = 1; board <= std::ssize(tournament.round_at(round).boards); ++board) {
        auto battle = archive::find_battle(sql, tournament.board_at({round, board}).battle_id);
        if (battle && battle->head.outcome.over()) battles[board] = std::move(*battle);
      }
    });
    co_await analyst.run([&] {
      for (auto& [board, battle] : battles)
        file += writer.add(record_of_board(tournament, {round, board}, std::move(battle)));
    });
  }
  co_return attachment(fmt::format("tournament-games.{}", records::file_extension(format)),
                       records::media_type(format), records::file_bytes(file + writer.finish(), format));
}

Task<net::HttpResponse> download(Services& services, Worker& analyst, net::HttpRequest request) {
  const std::string rest = request.path.substr(kDownloadsPath.size());
  const std::size_t slash = rest.find('/');
  const std::string what = slash == std::string::npos ? "" : rest.substr(slash + 1);
  if (what != "standings" && what != "pairings" && what != "games")
    throw Refusal(Code::not_found, "A tournament's files are standings, pairings and games.");
  co_await services.accounts.throttle.take("downloads:" + request.peer.address, kDownloadsAMinute, kMinuteMs);
  const StatePtr state = co_await services.repository.get(rest.substr(0, slash));
  if (what == "games") co_return co_await games_file(services, analyst, state, std::move(request));

  const Language language =
      rpc::query_parameter(request, "lang") == "en" ? Language::english : Language::chinese;
  std::string sheet = co_await analyst.run(
      [&] { return what == "standings" ? standings_csv(*state, language) : pairings_csv(*state, language); });
  co_return attachment("tournament-" + what + ".csv", "text/csv; charset=utf-8", std::move(sheet));
}

}  // namespace

void Module::install_downloads(Registry& registry) {
  registry.page({std::string(kDownloadsPath)},
                std::bind_front(download, std::ref(services_), std::ref(analyst_)));
}

}  // namespace qiguan::tournaments
