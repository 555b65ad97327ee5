#include "server/features/tournaments/sheets.hpp"

#include <array>

#include <fmt/format.h>

#include "common/text/strings.hpp"
#include "server/features/replays/download.hpp"

namespace qiguan::tournaments {
namespace {

struct Words {
  std::string_view chinese;
  std::string_view english;
};

// In the order of tournament::Tiebreak.
constexpr std::array<Words, 7> kTiebreakWords{{{"对手分", "Opponents"},
                                               {"直胜", "Direct"},
                                               {"胜局", "Wins"},
                                               {"后手胜局", "Wins moving second"},
                                               {"后手局数", "Games moving second"},
                                               {"累进分", "Progressive"},
                                               {"小分", "Sonneborn-Berger"}}};
constexpr Words kFirst{"先手", "First"};
constexpr Words kSecond{"后手", "Second"};
constexpr Words kBye{"轮空", "Bye"};
constexpr Words kRank{"名次", "Rank"};
constexpr Words kTeam{"队伍", "Team"};

class Sheet {
 public:
  explicit Sheet(Language language) : language_(language) {}

  std::string_view wording(Words words) const {
    return language_ == Language::chinese ? words.chinese : words.english;
  }

  template <class Value>
  Sheet& cell(const Value& value) {
    text_ += fmt::format("{},", value);
    return *this;
  }
  Sheet& cell(Words words) { return cell(wording(words)); }
  // What a user wrote. A tab after it keeps a spreadsheet from reading "007" or "1-2" as a number or a date.
  Sheet& name(const std::string& written) {
    const bool looks_numeric =
        !written.empty() && (text::is_digit(written.front()) || written.front() == '.');
    return cell(replays::csv_cell(looks_numeric ? written + '\t' : written));
  }
  void end_line() {
    if (text_.ends_with(',')) text_.pop_back();
    text_ += "\r\n";
  }
  const std::string& finish() const { return text_; }

 private:
  Language language_;
  std::string text_ = "\uFEFF";  // by which Excel knows UTF-8
};

void write_cell(Sheet& sheet, const tournament::Cell& cell) {
  using Kind = tournament::Cell::Kind;
  if (cell.has_opponent()) {
    sheet.cell(cell.opponent + 1).cell(cell.seat == 0 ? kFirst : kSecond);
  } else {
    sheet.cell(cell.kind == Kind::bye ? kBye : Words()).cell("");
  }
  sheet.cell(cell.kind == Kind::pending ? "" : std::to_string(cell.points));
}

void write_teams(Sheet& sheet, const Ranking& ranking) {
  if (!ranking.league.empty()) {
    sheet.end_line();
    sheet.cell(kRank)
        .cell(kTeam)
        .cell(Words{"场分", "Match points"})
        .cell(Words{"局分", "Board points"})
        .end_line();
    for (const tournament::TeamStanding& team : ranking.league)
      sheet.cell(team.rank)
          .name(ranking.teams[team.team])
          .cell(team.match_points)
          .cell(team.board_points)
          .end_line();
  } else if (!ranking.team_places.empty()) {
    sheet.end_line();
    sheet.cell(kRank).cell(kTeam).cell(Words{"名次和", "Sum of ranks"}).end_line();
    for (const tournament::TeamPlace& team : ranking.team_places)
      sheet.cell(team.rank).name(ranking.teams[team.team]).cell(team.sum).end_line();
  }
}

void write_player(Sheet& sheet, const State& state, const std::string& user_id) {
  if (user_id.empty()) {
    sheet.cell("").cell("");
  } else {
    const Entry& entry = state.tournament.entries[state.ranking.seeds.at(user_id)];
    sheet.name(entry.user.name).name(entry.team);
  }
}

}  // namespace

std::string standings_csv(const State& state, Language language) {
  const Tournament& tournament = state.tournament;
  Sheet sheet(language);
  sheet.cell(kRank)
      .cell(Words{"姓名", "Name"})
      .cell(kTeam)
      .cell(Words{"编号", "Number"})
      .cell(Words{"积分", "Points"});
  for (const tournament::Tiebreak tiebreak : tiebreaks_of(tournament.settings))
    sheet.cell(kTiebreakWords.at(static_cast<std::size_t>(tiebreak)));
  for (int round = 1; round <= tournament.round; ++round) {
    for (const Words column : {Words{"第{}轮对手", "Round {} opponent"}, Words{"第{}轮先后", "Round {} side"},
                               Words{"第{}轮得分", "Round {} points"}})
      sheet.cell(fmt::format(fmt::runtime(sheet.wording(column)), round));
  }
  sheet.end_line();

  for (const tournament::Standing& standing : state.ranking.standings) {
    const Entry& entry = tournament.entries[standing.player];
    sheet.cell(standing.rank)
        .name(entry.user.name)
        .name(entry.team)
        .cell(standing.player + 1)
        .cell(standing.points);
    for (const double value : standing.tiebreaks) sheet.cell(value);
    for (const tournament::Cell& cell : state.ranking.cards[standing.player]) write_cell(sheet, cell);
    sheet.end_line();
  }
  write_teams(sheet, state.ranking);
  return sheet.finish();
}

std::string pairings_csv(const State& state, Language language) {
  Sheet sheet(language);
  sheet.cell(Words{"轮次", "Round"})
      .cell(Words{"台次", "Board"})
      .cell(kFirst)
      .cell(kTeam)
      .cell(kSecond)
      .cell(kTeam);
  // Two scores, since a spreadsheet takes "1-0" for a date.
  sheet.cell(Words{"先手得分", "First's points"})
      .cell(Words{"后手得分", "Second's points"})
      .cell(Words{"备注", "Note"});
  sheet.end_line();
  int round_number = 0;
  for (const Round& round : state.tournament.rounds) {
    ++round_number;
    int board_number = 0;
    for (const Board& board : round.boards) {
      sheet.cell(round_number).cell(++board_number);
      for (const std::string& user_id : board.player_ids) write_player(sheet, state, user_id);
      for (const std::size_t seat : {0, 1})
        sheet.cell(board.is_pending() ? "" : std::to_string(points_of(board.result, seat)));
      sheet.cell(board.forfeit ? Words{"弃权", "Forfeit"} : Words()).end_line();
    }
    for (const Bye& bye : round.byes) {
      write_player(sheet.cell(round_number).cell(""), state, bye.user_id);
      sheet.cell("").cell("").cell(bye.points).cell("").cell(kBye).end_line();
    }
  }
  return sheet.finish();
}

}  // namespace qiguan::tournaments
