#include "common/records/xiangqi_draft.hpp"

#include <algorithm>
#include <string>
#include <variant>

#include "common/game/game.hpp"
#include "common/game/text.hpp"
#include "common/records/xiangqi_readings.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/fen_spelling.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/move_syntax.hpp"
#include "common/xiangqi/read_move.hpp"

namespace qiguan::records {
namespace {

constexpr const char* kSidesSwapped =
    "this move and the one before are each written as the other side's, so a move is missing";
// How far later moves are followed to tell what an earlier one means: for one move, and in all for a game.
constexpr std::size_t kMostPliesAhead = 400;
constexpr std::size_t kMostStepsAhead = 200'000;

const xiangqi::Setup& standard_setup() {
  static const xiangqi::Setup setup = xiangqi::parse_setup(xiangqi::kStandardFen);
  return setup;
}

}  // namespace

XiangqiDraft::XiangqiDraft(const TextStream* stream) : Draft(kXiangqi, stream), setup_(standard_setup()) {}

void XiangqiDraft::set_start(std::string_view position) {
  const std::optional<xiangqi::FoundFen> found = xiangqi::find_fen(position);
  const std::string folded = found ? found->fen : text::fold_width(position);
  std::string_view fields = folded;
  const std::string_view board = game::take_field(fields);
  if (board.empty()) return;
  const std::string side = text::lower_case(game::take_field(fields));
  side_is_clear_ = side == "w" || side == "r" || side == "b";
  try {
    setup_ = xiangqi::parse_setup(board);
    if (side == "b") setup_.turn = xiangqi::kBlack;
    stated_turn_ = setup_.turn;
  } catch (const game::BadPosition& error) {
    fail(std::string("the start position is malformed: ") + error.what(), Fault::bad_position);
  }
}

NodeId XiangqiDraft::play(NodeId parent, std::string_view move) {
  if (is_cut(parent)) return add_move(parent, {});
  if (!positions_ && !failed()) begin(move);
  if (failed()) return parent;
  const auto node = static_cast<NodeId>(record().move_count() + 1);
  if (first_written_ == kNoNode) {
    const xiangqi::Position& position = positions_->after(parent);
    const xiangqi::MoveReading reading = read_written(position, move, ranks_ == Ranks::from_one);
    if (reading.ok()) {
      return sides_are_swapped(parent, node, position.turn(), move)
                 ? refuse_move(parent, move, kSidesSwapped)
                 : add_move(parent, xiangqi::to_iccs(reading.move));
    }
    if (reading.choices.empty()) return refuse_move(parent, move, reading.problem);
    first_written_ = node;
  }
  written_lines_.resize(node - first_written_ + 1, line());
  return add_move(parent, std::string(move));
}

// The first move nearly always tells how ranks are counted.
void XiangqiDraft::begin(std::string_view first_move) {
  if (ranks_ != Ranks::from_zero && !names_squares(first_move)) ranks_ = Ranks::from_zero;
  if (ranks_ != Ranks::from_zero && ranks_ != Ranks::from_one) {
    const auto opens = [this](std::string_view move) {
      return can_open(xiangqi::kRed, move) || can_open(xiangqi::kBlack, move);
    };
    const bool from_zero = opens(first_move);
    if (from_zero == opens(with_ranks_from_zero(first_move))) {
      first_written_ = static_cast<NodeId>(record().move_count() + 1);
    } else {
      ranks_ = from_zero ? Ranks::from_zero : Ranks::from_one;
    }
  }
  settle_start(ranks_ == Ranks::from_one ? with_ranks_from_zero(first_move) : std::string(first_move));
}

bool XiangqiDraft::is_known(NodeId node) const {
  return positions_ && node < first_written_ && !is_cut(node);
}

bool XiangqiDraft::has_board(NodeId node, std::string_view fen) {
  xiangqi::Setup stated;
  try {
    stated = xiangqi::parse_setup(game::take_field(fen));
  } catch (const game::BadPosition&) {
    return false;
  }
  if (node == kRoot) return stated.board == setup_.board;
  if (!is_known(node)) return false;
  const xiangqi::Position& position = positions_->after(node);
  return std::ranges::all_of(
      xiangqi::kSquares, [&](xiangqi::Square square) { return position.at(square) == stated.board[square]; });
}

std::size_t XiangqiDraft::playable_after(NodeId node, std::span<const std::string> moves) {
  if (failed() || !is_known(node)) return 0;
  return playable_plies(positions_->after(node), moves, ranks_ == Ranks::from_one);
}

std::vector<std::string> XiangqiDraft::line_from(NodeId node, std::size_t most) const {
  std::vector<std::string> moves;
  for (; node != kNoNode && !is_cut(node) && moves.size() < most; node = record().first_child(node))
    moves.push_back(record().move(node));
  return moves;
}

void XiangqiDraft::settle_ranks() {
  const std::vector<std::string> moves = line_from(first_written_, kMostPliesAhead);
  const auto plies = [&](bool from_one) {
    settle_start(from_one ? with_ranks_from_zero(moves.front()) : moves.front());
    return playable_plies(positions_->after(kRoot), moves, from_one);
  };
  const std::size_t from_zero = plies(false);
  const std::size_t from_one = plies(true);
  const bool tenth_rank = from_one < moves.size() && moves[from_one].find("10") != std::string::npos;
  if (from_zero == from_one && ranks_ == Ranks::unknown) {
    warn({.kind = Warning::Kind::guess,
          .message = "the moves are legal whether ranks count from 0 or from 1; they were read from 0",
          .text = excerpt(moves.front()),
          .line = written_lines_.front()});
  }
  const bool one =
      from_zero == from_one ? ranks_ == Ranks::likely_from_one || tenth_rank : from_one > from_zero;
  ranks_ = one ? Ranks::from_one : Ranks::from_zero;
  if (!one) settle_start(moves.front());
}

void XiangqiDraft::settle_written_moves() {
  if (ranks_ != Ranks::from_zero && ranks_ != Ranks::from_one) settle_ranks();
  const bool from_one = ranks_ == Ranks::from_one;
  std::size_t steps = kMostStepsAhead;
  for (NodeId node = first_written_; node <= record().move_count() && !failed(); ++node) {
    if (inherit_cut(node)) continue;
    set_line(written_lines_[node - first_written_]);
    const NodeId parent = record().parent(node);
    const xiangqi::Position& position = positions_->after(parent);
    const xiangqi::MoveReading reading = read_written(position, record().move(node), from_one);
    std::optional<xiangqi::Move> move = reading.ok() ? std::optional(reading.move) : std::nullopt;
    if (!reading.choices.empty()) {
      const std::vector<std::string> later =
          line_from(record().first_child(node), std::min(steps, kMostPliesAhead));
      steps -= later.size();
      move = choice_that_goes_on(position, reading.choices, later, from_one, steps);
    }
    if (!move) {
      refuse_added(node, reading.problem);
    } else if (sides_are_swapped(parent, node, position.turn(), record().move(node))) {
      refuse_added(node, kSidesSwapped);
    } else {
      settle_move(node, xiangqi::to_iccs(*move));
    }
  }
}

// In a position that is near symmetrical, a list that lacks a move can go on being legal with the sides
// swapped.
bool XiangqiDraft::sides_are_swapped(NodeId parent, NodeId node, xiangqi::Side mover, std::string_view move) {
  if (xiangqi::side_suggested(move).value_or(mover) == mover) return false;
  if (parent == last_in_wrong_numerals_) return true;
  last_in_wrong_numerals_ = node;
  return false;
}

void XiangqiDraft::settle_start(std::string_view first_move) {
  const xiangqi::Side stated = setup_.turn = stated_turn_;
  const std::optional<xiangqi::Side> named = side_named_by(first_move);
  if (!side_is_clear_) {
    const xiangqi::Side likely = named.value_or(black_expected_ ? xiangqi::kBlack : xiangqi::kRed);
    const bool other = !can_open(likely, first_move) && can_open(opponent(likely), first_move);
    setup_.turn = other ? opponent(likely) : likely;
  } else if (black_expected_ && named != xiangqi::kRed) {
    setup_.turn = xiangqi::kBlack;
  } else if (named == opponent(stated) && setup_.board != standard_setup().board) {
    // Editors leave `w` in a position that was set up for Black.
    if (!can_open(stated, first_move) && can_open(*named, first_move)) setup_.turn = *named;
  }
  try {
    const xiangqi::Position start(setup_);
    positions_.emplace(record(), start);
    const bool standard = setup_.board == standard_setup().board && setup_.turn == xiangqi::kRed;
    store_start(standard ? "" : xiangqi::to_fen(start));
  } catch (const game::BadPosition& error) {
    fail(std::string("the start position is impossible: ") + error.what(), Fault::bad_position);
  }
}

// With no move, whether the side can be the one to move at all.
bool XiangqiDraft::can_open(xiangqi::Side side, std::string_view move) const {
  xiangqi::Setup trial = setup_;
  trial.turn = side;
  try {
    const xiangqi::Position position(trial);
    if (move.empty()) return true;
    const xiangqi::MoveReading reading = xiangqi::read_move(position, move);
    return reading.ok() || !reading.choices.empty();
  } catch (const game::BadPosition&) {
    return false;
  }
}

std::optional<xiangqi::Side> XiangqiDraft::side_named_by(std::string_view move) const {
  const std::optional<xiangqi::WrittenMove> written = xiangqi::scan_move(move);
  const auto* squares = written ? std::get_if<xiangqi::Move>(&written->form) : nullptr;
  if (squares == nullptr) return xiangqi::side_suggested(move);
  const xiangqi::Piece piece = setup_.board[squares->from];
  return piece ? std::optional(piece.side()) : std::nullopt;
}

std::string_view XiangqiDraft::mover_after(NodeId node) const {
  return name_of(record().ply(node) % 2 == 0 ? setup_.turn : opponent(setup_.turn));
}

void XiangqiDraft::complete() {
  if (!positions_) settle_start({});
  if (first_written_ <= record().move_count()) settle_written_moves();
}

}  // namespace qiguan::records
