#include "server/features/tournaments/shapes.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "server/rooms/room.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::tournaments {
namespace {

using rpc::JsonWriter;

constexpr std::array<std::string_view, 3> kStatusNames{"open", "running", "finished"};
constexpr std::array<std::string_view, 3> kStallNames{"", "no_pairing", "too_few_players"};
constexpr std::array<std::string_view, 4> kWithdrawalNames{"", "self", "arbiter", "forfeits"};
constexpr std::array<std::string_view, 4> kCellNames{"missed", "bye", "pending", "played"};

// Null for an empty name.
template <class Enum>
std::optional<std::string_view> name_in(std::span<const std::string_view> names, Enum value) {
  const std::string_view name = names[static_cast<std::size_t>(value)];
  return name.empty() ? std::nullopt : std::optional(name);
}

std::optional<std::int64_t> unless_zero(std::int64_t number) {
  return number == 0 ? std::nullopt : std::optional(number);
}

void write_settings(JsonWriter& out, const Settings& settings) {
  out.field("name", settings.name).field("description", settings.description);
  rpc::write_terms(out, settings.terms);
  if (!rooms::has_standard_start(settings.terms)) out.field("start_fen", settings.terms.start_fen);
  out.field("system", name_in(kSystemNames, settings.system)).field("cycles", settings.cycles);
  out.field("team_size", settings.team_size).field("seeding", name_in(kSeedingNames, settings.seeding));
  const std::vector<tournament::Tiebreak> tiebreaks = tiebreaks_of(settings);
  out.field("tiebreaks", tiebreaks | std::views::transform([](auto tiebreak) { return name_of(tiebreak); }));
  out.field("late_entry", settings.late_entry).field("no_show_ms", settings.no_show_ms);
  out.field("delay_ms", settings.delay_ms).field("break_ms", settings.break_ms);
}

void write_summary(JsonWriter& out, const Summary& tournament, Ms now_ms) {
  out.field("id", tournament.id).field("version", tournament.version);
  write_settings(out, tournament.settings);
  out.field("status", name_in(kStatusNames, tournament.status)).field("cancelled", tournament.cancelled);
  out.field("round", tournament.round)
      .field("rounds", tournament.last_round)
      .field("boards", tournament.boards);
  out.field("playing", tournament.playing).field("players", tournament.players);
  out.objects("arbiters", tournament.arbiters, [&](const User& arbiter) { rpc::write_user(out, arbiter); });
  const std::optional<Ms> starts_at = unless_zero(tournament.starts_at);
  out.field("starts_at", starts_at);
  out.field("starts_in_ms", starts_at ? std::optional(std::max<Ms>(0, *starts_at - now_ms)) : std::nullopt);
  out.field("has_draft", tournament.has_draft).field("stalled", name_in(kStallNames, tournament.stalled));
  out.field("club_id", rpc::unless_empty(tournament.club_id));
  out.field("created_at", tournament.created_at).field("ended_at", unless_zero(tournament.ended_at));
}

void write_entry(JsonWriter& out, const Tournament& tournament, tournament::Player player) {
  const Entry& entry = tournament.entries[player];
  rpc::add_user(out, "user", entry.user);
  out.field("seed", player + 1).field("rating", entry.rating).field("team", rpc::unless_empty(entry.team));
  std::optional<std::int64_t> board;
  if (tournament.is_league()) {
    const std::vector<const Entry*> lineup = tournament.lineup_of(entry.team);
    if (const auto found = std::ranges::find(lineup, &entry); found != lineup.end())
      board = found - lineup.begin() + 1;
    if (tournament.captain_of(entry.team) == &entry) out.field("captain", true);
  }
  out.field("lineup", board).field("withdrawn", name_in(kWithdrawalNames, entry.withdrawn));
  out.field("next_bye", entry.next_bye);
}

bool have_met(const State& state, const Board& board) {
  const tournament::Player other = state.ranking.seeds.at(board.player_ids[1]);
  return std::ranges::any_of(
      state.ranking.cards[state.ranking.seeds.at(board.player_ids[0])],
      [&](const tournament::Cell& cell) { return cell.has_opponent() && cell.opponent == other; });
}

void write_board(JsonWriter& out, const State& state, const Board& board, BoardNumber number) {
  const auto player = [&](int seat) {
    const auto write = [&, seat] { rpc::write_user(out, state.user_of(board.player_ids[seat])); };
    return board.player_ids[seat].empty() ? std::nullopt : std::optional(write);
  };
  const auto points_before = [&](int seat) {
    if (number.round == 1 || board.player_ids[seat].empty()) return 0;
    return state.ranking.cards[state.ranking.seeds.at(board.player_ids[seat])][number.round - 2].total;
  };
  out.field("board", number.board).field("players", std::array{player(0), player(1)});
  out.field("points", std::array{points_before(0), points_before(1)});
  out.field("room_id", rpc::unless_empty(board.room_id))
      .field("battle_id", rpc::unless_empty(board.battle_id));
  out.field("result", name_of(board.result)).field("forfeit", board.forfeit);
  if (board.aborted) out.field("aborted", true);
  const Tournament& tournament = state.tournament;
  if (number.round > tournament.round && tournament.settings.system == System::swiss &&
      have_met(state, board))
    out.field("met_before", true);
}

void add_matches(JsonWriter& out, const State& state, const Round& round, int number) {
  int first_board = 1;
  out.objects("matches", matches_of(state.tournament, round, number), [&](const tournament::Match& match) {
    const tournament::MatchScore score = score_of(match);
    out.field("teams", std::array{state.ranking.teams[match.teams[0]], state.ranking.teams[match.teams[1]]});
    out.field("first_board", first_board).field("board_points", score.board_points);
    out.field("match_points", score.finished ? std::optional(score.match_points) : std::nullopt);
    first_board += state.tournament.settings.team_size;
  });
}

// Nothing if they have none in that round.
std::optional<int> board_of(const Round& round, const std::string& user_id) {
  const auto found = std::ranges::find_if(round.boards, [&](const Board& board) {
    return board.player_ids[0] == user_id || board.player_ids[1] == user_id;
  });
  if (found == round.boards.end()) return std::nullopt;
  return static_cast<int>(found - round.boards.begin()) + 1;
}

void add_card(JsonWriter& out, const State& state, tournament::Player player) {
  const Tournament& tournament = state.tournament;
  std::size_t round = 0;
  out.objects("rounds", state.ranking.cards[player], [&](const tournament::Cell& cell) {
    const Round& played = tournament.rounds[round++];
    out.field("kind", name_in(kCellNames, cell.kind)).field("points", cell.points).field("total", cell.total);
    if (!cell.has_opponent()) return;
    out.field("opponent", cell.opponent + 1).field("seat", cell.seat).field("forfeit", cell.forfeit);
    // The cell does not count the boards of a league that lack a player.
    out.field("board", tournament.is_league()
                           ? board_of(played, tournament.entries[player].user.id).value_or(1)
                           : static_cast<int>(cell.board) + 1);
  });
}

void add_teams(JsonWriter& out, const State& state) {
  const Ranking& ranking = state.ranking;
  if (state.tournament.is_league()) {
    out.objects("teams", ranking.league, [&](const tournament::TeamStanding& team) {
      out.field("rank", team.rank).field("team", ranking.teams[team.team]);
      out.field("match_points", team.match_points).field("board_points", team.board_points);
    });
  } else {
    out.objects("teams", ranking.team_places, [&](const tournament::TeamPlace& team) {
      out.field("rank", team.rank).field("team", ranking.teams[team.team]).field("rank_sum", team.sum);
    });
  }
}

}  // namespace

void add_tournament(JsonWriter& out, const Summary& tournament, Ms now_ms) {
  out.field("tournament", [&] { write_summary(out, tournament, now_ms); });
}

void add_list(JsonWriter& out, const Page<Listed>& page, Ms now_ms) {
  out.objects("tournaments", page.items, [&](const Listed& listed) {
    write_summary(out, listed.summary, now_ms);
    if (listed.place > 0) out.field("place", listed.place);
  });
  rpc::write_cursor(out, page.next_cursor);
}

void add_results(JsonWriter& out, const Tournament& tournament) {
  std::span<const Board> boards;
  if (!tournament.rounds.empty()) boards = tournament.rounds.back().boards;
  out.field("results",
            boards | std::views::transform([](const Board& board) { return name_of(board.result); }));
}

void add_own_entry(JsonWriter& out, const State& state, const std::string& user_id) {
  const Tournament& tournament = state.tournament;
  const auto seed = state.ranking.seeds.find(user_id);
  if (seed == state.ranking.seeds.end()) {
    out.field("me", nullptr);
    return;
  }
  const tournament::Card& card = state.ranking.cards[seed->second];
  const std::optional<int> board = card.empty() ? std::nullopt : board_of(tournament.rounds.back(), user_id);
  const bool has_bye = !board && !card.empty() && card.back().kind == tournament::Cell::Kind::bye;
  out.field("me", [&] {
    write_entry(out, tournament, seed->second);
    out.field("rank", state.ranking.ranks[seed->second]).field("points", total_of(card));
    out.field("board", rpc::object_or_null(board, [&](int own) {
                const BoardNumber number{tournament.round, own};
                write_board(out, state, tournament.board_at(number), number);
              }));
    out.field("bye", has_bye ? std::optional(card.back().points) : std::nullopt);
  });
}

void add_entries(JsonWriter& out, const State& state) {
  tournament::Player player = 0;
  out.objects("players", state.tournament.entries,
              [&](const Entry&) { write_entry(out, state.tournament, player++); });
}

void add_round(JsonWriter& out, const State& state, int number) {
  const Tournament& tournament = state.tournament;
  const Round& round =
      number == tournament.round + 1 ? tournament.draft.value() : tournament.round_at(number);
  out.field("version", tournament.version).field("round", [&] {
    int last_board = 0;
    out.field("number", number);
    out.objects("boards", round.boards, [&](const Board& board) {
      write_board(out, state, board, {number, ++last_board});
    });
    out.objects("byes", round.byes,
                [&](const Bye& bye) { rpc::write_user(out, state.user_of(bye.user_id)); });
    out.field("bye_points", round.byes | std::views::transform(&Bye::points));
    if (tournament.is_league()) add_matches(out, state, round, number);
  });
}

void add_standings(JsonWriter& out, const State& state, std::span<const tournament::Standing> standings,
                   bool with_crosstable) {
  const std::vector<tournament::Tiebreak> tiebreaks = tiebreaks_of(state.tournament.settings);
  out.objects("standings", standings, [&](const tournament::Standing& standing) {
    const Entry& entry = state.tournament.entries[standing.player];
    rpc::add_user(out.field("rank", standing.rank), "user", entry.user);
    out.field("points", standing.points).field("tiebreaks", [&] {
      for (std::size_t i = 0; i < tiebreaks.size(); ++i)
        out.field(name_of(tiebreaks[i]), standing.tiebreaks[i]);
    });
    out.field("seed", standing.player + 1).field("team", rpc::unless_empty(entry.team));
    out.field("withdrawn", !entry.is_active());
    if (with_crosstable) add_card(out, state, standing.player);
  });
  add_teams(out, state);
  out.field("version", state.tournament.version);
}

void add_recorded_actions(JsonWriter& out, const Page<RecordedAction>& page) {
  const auto add_someone = [&](std::string_view name, const User& user) {
    if (user.id.empty()) {
      out.field(name, nullptr);
    } else {
      rpc::add_user(out, name, user);
    }
  };
  out.objects("actions", page.items, [&](const RecordedAction& action) {
    out.field("action", action.name);
    add_someone("by", action.by);
    add_someone("user", action.user);
    out.field("round", unless_zero(action.where.round)).field("board", unless_zero(action.where.board));
    out.field("note", action.note).field("at", action.at);
  });
  rpc::write_cursor(out, page.next_cursor);
}

}  // namespace qiguan::tournaments
