#include "server/features/tournaments/board_feed.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "server/base/delay.hpp"
#include "server/base/packing.hpp"
#include "server/features/tournaments/announcer.hpp"
#include "server/features/tournaments/rounds.hpp"
#include "server/rooms/clocks.hpp"

namespace qiguan::tournaments {
namespace {

constexpr Ms kViewLifetimeMs = 7 * kDayMs;

std::string all_boards_channel(const std::string& tournament_id) {
  return followers_channel(tournament_id) + "all";
}

// Also the key of the board's latest view.
std::string board_channel(const std::string& tournament_id, int board) {
  return followers_channel(tournament_id) + std::to_string(board);
}

// That of the view with which a board's battle ended, which outlasts its round.
std::string final_view_key(const std::string& tournament_id, BoardNumber number) {
  return fmt::format("{}:{}", board_channel(tournament_id, number.board), number.round);
}

template <class... Kinds>
bool is_any_of(const rooms::Event& event) {
  return (std::holds_alternative<Kinds>(event) || ...);
}

}  // namespace

BoardFeed::BoardFeed(Loop& loop, Clock& clock, store::LiveStore& live, delivery::Channels& channels,
                     rpc::PageCoalescer& pages, Repository& repository)
    : loop_(loop),
      clock_(clock),
      live_(live),
      channels_(channels),
      pages_(pages),
      repository_(repository),
      next_due_(clock, [this] { show_due(); }) {}

void BoardFeed::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (!room.fixture || !room.battle) return;
  const rooms::Battle& battle = *room.battle;
  const bool goes_on = std::holds_alternative<rooms::Resumed>(event) && room.status == rooms::Status::battle;
  if (!goes_on &&
      !is_any_of<rooms::Started, rooms::Moved, rooms::Ended, rooms::PauseChanged, rooms::TimeAdded>(event))
    return;
  const rooms::Fixture& fixture = *room.fixture;
  const std::array<Ms, 2> clocks = clocks_at(battle, room.changed_at);
  View view{.number = BoardNumber{fixture.round, fixture.board},
            .version = room.seq,
            .ply = battle.plies.size(),
            .fen = battle.game->fen(),
            .turn = battle.turn(),
            .last_move = battle.plies.empty() ? "" : battle.plies.back().move,
            .swapped = battle.game->sides_swapped(),
            .clocks_ms = std::vector(clocks.begin(), clocks.end()),
            .paused = battle.paused_at || battle.outcome.reason == game::Reason::aborted,
            .result = std::string(name_of(result_of(battle.outcome))),
            .is_final = battle.outcome.over()};
  if (!fixture.is_delayed()) return show(fixture.tournament_id, std::move(view));
  if (held_back_.size() >= kMaxHeldBack && !battle.outcome.over()) return;
  const Ms due_at = clock_.now_ms() + fixture.delay_ms;
  held_back_.emplace(due_at, HeldBack{fixture.tournament_id, std::move(view)});
  next_due_.set_by(due_at);
}

void BoardFeed::show_due() {
  while (!held_back_.empty() && held_back_.begin()->first <= clock_.now_ms()) {
    HeldBack due = std::move(held_back_.extract(held_back_.begin()).mapped());
    show(due.tournament_id, std::move(due.view));
  }
  if (!held_back_.empty()) next_due_.set_at(held_back_.begin()->first);
}

void BoardFeed::show(const std::string& tournament_id, View view) {
  view.shown_at = clock_.wall_ms();
  keep(board_channel(tournament_id, view.number.board), view);
  if (view.is_final) keep(final_view_key(tournament_id, view.number), view);
  publish(tournament_id, view);
}

void BoardFeed::on_ruling(const std::string& tournament_id, BoardNumber number) {
  spawn(loop_, store::if_possible(show_ruling(tournament_id, number)));
}

Task<> BoardFeed::show_ruling(std::string tournament_id, BoardNumber number) {
  StatePtr state = co_await repository_.get(tournament_id);
  if (const Ms delay_ms = state->tournament.settings.delay_ms; delay_ms > 0) {
    state.reset();
    co_await delay(clock_, delay_ms);
  }
  std::optional<View> view = co_await find_view(final_view_key(tournament_id, number));
  const std::optional<View> latest = co_await find_view(board_channel(tournament_id, number.board));
  state = co_await repository_.get(tournament_id);  // last, as there may be a later ruling
  const Board& board = state->tournament.board_at(number);
  const int shown_round = latest ? latest->number.round : 0;

  if (view) {
    if (view->result == name_of(board.result)) co_return;
    ++view->version;
  } else {
    // A battle that still runs shows its own end.
    if (!board.battle_id.empty() && shown_round >= number.round) co_return;
    const Terms& terms = state->tournament.settings.terms;
    view = View{.number = number,
                .fen = terms.start_fen,
                .clocks_ms = std::vector<Ms>(2, terms.clock.total_ms),
                .is_final = true};
  }
  view->result = name_of(board.result);
  view->paused = false;
  if (shown_round <= number.round) keep(board_channel(tournament_id, number.board), *view);
  keep(final_view_key(tournament_id, number), *view);
  publish(tournament_id, *view);
}

void BoardFeed::keep(std::string key, const View& view) {
  spawn(loop_, store::if_possible(live_.cache_put(std::move(key), packing::pack(view), kViewLifetimeMs)));
}

Task<std::optional<BoardFeed::View>> BoardFeed::find_view(std::string key) {
  const std::optional<std::string> packed = co_await live_.cache_find(std::move(key));
  if (!packed) co_return std::nullopt;
  co_return packing::unpack<View>(*packed);
}

void BoardFeed::publish(const std::string& tournament_id, const View& view) {
  rpc::JsonWriter out;
  write_view(out.field("type", "tournament.board").field("tournament_id", tournament_id), view);
  const std::string& message = out.finish();
  channels_.publish(board_channel(tournament_id, view.number.board), message);
  channels_.publish(all_boards_channel(tournament_id), message);
}

void BoardFeed::write_view(rpc::JsonWriter& out, const View& view) {
  out.field("round", view.number.round).field("board", view.number.board).field("version", view.version);
  out.field("ply", view.ply).field("fen", view.fen).field("turn", view.turn);
  if (!view.last_move.empty()) out.field("last_move", view.last_move);
  if (view.swapped) out.field("swapped", true);
  out.field("clocks_ms", view.clocks_ms).field("paused", view.paused).field("result", view.result);
}

std::vector<std::string> BoardFeed::channels_of(const std::string& tournament_id, const BoardChoice& choice) {
  if (!choice) return {all_boards_channel(tournament_id)};
  std::vector<std::string> names;
  for (const int board : *choice) names.push_back(board_channel(tournament_id, board));
  return names;
}

Task<> BoardFeed::add_views(rpc::JsonWriter& reply, const Summary& tournament, const BoardChoice& choice) {
  std::vector<int> boards;
  for (int board = 1; board <= tournament.boards; ++board) {
    if (!choice || std::ranges::binary_search(*choice, board)) boards.push_back(board);
  }
  std::string list = fmt::format("{}{}", followers_channel(tournament.id), fmt::join(boards, ","));
  return pages_.add_to(reply, std::move(list), PageRequest(),
                       std::bind_front(&BoardFeed::write_views, this, tournament.id, std::move(boards)));
}

Task<> BoardFeed::write_views(std::string tournament_id, std::vector<int> boards, rpc::JsonWriter& out,
                              PageRequest) {
  std::vector<View> views;
  for (const int board : boards) {
    std::optional<View> view = co_await find_view(board_channel(tournament_id, board));
    if (view) views.push_back(std::move(*view));
  }
  for (View& view : views) {
    if (view.paused || view.result != name_of(Result::pending)) continue;
    Ms& running = view.clocks_ms.at(view.turn);
    running -= std::clamp<Ms>(clock_.wall_ms() - view.shown_at, 0, running);
  }
  out.objects("boards", views, [&](const View& view) { write_view(out, view); });
}

}  // namespace qiguan::tournaments
