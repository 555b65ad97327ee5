#include "server/features/replays/download.hpp"

#include <array>
#include <utility>
#include <vector>

#include <fmt/chrono.h>

#include "common/catalog.hpp"
#include "common/gomoku/move.hpp"
#include "server/base/time_zone.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::replays {
namespace {

// The opening's decisions, which a record has no moves for, among the stones that they came with.
std::string opening_moves_of(const archive::BattleRecord& battle) {
  rooms::CopyableGame game(battle.head.terms);
  std::string moves;
  for (const archive::Snapshot& snapshot : battle.snapshots) {
    if (!game->prompt()) break;
    moves += (moves.empty() ? "" : " ") + snapshot.move;
    game->play(snapshot.move);
  }
  return moves;
}

// A record names players and results by side, not by seat.
records::Record record_without_moves(const archive::BattleRecord& battle) {
  const archive::BattleHead& head = battle.head;
  records::Record record;
  record.game = head.terms.game;
  if (head.terms.start_fen != game::kind_named(record.game)->standard_fen)
    record.start = head.terms.start_fen;
  record.set_tag("Site", "qiguan");
  record.set_tag("Date", fmt::format("{:%Y.%m.%d}", site_time(head.ended_at)));
  for (const int seat : {0, 1})
    record.set_player(seat, head.players[head.sides_swapped ? 1 - seat : seat].name);
  record.set_tag("Result", game::name_of(head.sides_swapped ? game::reversed(head.outcome.result)
                                                            : head.outcome.result));
  record.set_tag("Termination", game::name_of(head.outcome.reason));
  record.set_tag("Rule", head.terms.rule);
  record.set_tag("OpeningRule", head.terms.opening);
  record.set_tag("OpeningMoves", opening_moves_of(battle));
  return record;
}

// Passes at the very end change nothing, and many programs can't read one.
std::vector<std::string> moves_on_board(const archive::BattleRecord& battle) {
  std::vector<std::string> moves;
  for (const archive::Snapshot& snapshot : battle.snapshots) {
    if (!gomoku::is_decision(snapshot.move)) moves.push_back(snapshot.move);
  }
  while (!moves.empty() && moves.back() == gomoku::kPass) moves.pop_back();
  return moves;
}

records::Record whole_record_of(const archive::BattleRecord& battle) {
  records::Record record = record_without_moves(battle);
  records::NodeId last = records::kRoot;
  for (std::string& move : moves_on_board(battle)) last = record.add_move(last, std::move(move));
  return record;
}

}  // namespace

records::Record game_tree_of(const archive::BattleRecord& battle) {
  records::Record record = record_without_moves(battle);
  records::NodeId last = records::kRoot;
  for (std::string& move : moves_on_board(battle)) {
    if (move == gomoku::kPass) {
      record.add_comment(last, "此后有一方弃着，余下从略。A player passed here, and the rest is left out.");
      break;
    }
    last = record.add_move(last, std::move(move));
  }
  return record;
}

records::Format format_named(std::string_view name) {
  if (const auto format = records::format_named(name)) return *format;
  throw Refusal(Code::bad_request, "format must be pgn, pgn-wxf, pgn-iccs, pgn-gbk, dhtmlxq, sgf or json.");
}

Download download_of(const archive::BattleRecord& battle, std::optional<records::Format> format) {
  const std::string& game = battle.head.terms.game;
  const records::Format chosen = format.value_or(records::default_format(game));
  if (!records::fits(chosen, game)) {
    throw Refusal(Code::bad_request,
                  fmt::format("A {} battle can't be written as {}.", game, name_of(chosen)));
  }
  return {fmt::format("{}-{}.{}", game, battle.head.id, records::file_extension(chosen)),
          std::string(records::media_type(chosen)), records::write(whole_record_of(battle), chosen), chosen};
}

std::string csv_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string results_csv(std::span<const archive::BattleRecord> battles, bool with_header) {
  // The byte order mark is what makes Excel read UTF-8.
  constexpr std::string_view kHeader =
      "\uFEFFended_utc,battle_id,game,rule,rated,first,second,score_first,score_second,reason,plies";
  const bool with_local = !site_time_is_utc();
  std::string text = with_header ? fmt::format("{}{}\r\n", kHeader, with_local ? ",ended_local" : "") : "";
  for (const archive::BattleRecord& battle : battles) {
    const archive::BattleHead& head = battle.head;
    // Two scores, since a spreadsheet takes "1-0" for a date.
    static constexpr std::array<std::string_view, 4> kScores{",", "1,0", "0,1", "0.5,0.5"};
    text += fmt::format(
        "{:%Y-%m-%d %H:%M:%S},{},{},{},{},{},{},{},{},{}", fmt::gmtime(head.ended_at / kSecondMs), head.id,
        head.terms.game, head.terms.rule, rooms::is_rated(head.terms), csv_cell(head.players[0].name),
        csv_cell(head.players[1].name), kScores[static_cast<std::size_t>(head.outcome.result)],
        name_of(head.outcome.reason), head.plies);
    if (with_local) text += fmt::format(",{:%Y-%m-%d %H:%M:%S}", site_time(head.ended_at));
    text += "\r\n";
  }
  return text;
}

}  // namespace qiguan::replays
