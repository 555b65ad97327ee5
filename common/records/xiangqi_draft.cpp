#include "common/records/xiangqi_draft.hpp"

#include <string>
#include <variant>

#include "common/game/game.hpp"
#include "common/game/text.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/move_syntax.hpp"
#include "common/xiangqi/read_move.hpp"

namespace qiguan::records {
namespace {

const xiangqi::Setup& standard_setup() {
  static const xiangqi::Setup setup = xiangqi::parse_setup(xiangqi::kStandardFen);
  return setup;
}

}  // namespace

XiangqiDraft::XiangqiDraft(const TextStream* stream) : Draft(kXiangqi, stream), setup_(standard_setup()) {}

void XiangqiDraft::set_start(std::string_view position) {
  const std::string folded = text::fold_width(position);
  std::string_view fields = folded;
  const std::string_view board = game::take_field(fields);
  if (board.empty()) return;
  const std::string side = text::lower_case(game::take_field(fields));
  side_is_clear_ = side == "w" || side == "r" || side == "b";
  try {
    setup_ = xiangqi::parse_setup(board);
    if (side == "b") setup_.turn = xiangqi::kBlack;
  } catch (const game::BadPosition& error) {
    fail(std::string("the start position is malformed: ") + error.what(), Fault::bad_position);
  }
}

NodeId XiangqiDraft::play(NodeId parent, std::string_view move) {
  if (!positions_ && !failed()) settle_start(move);
  if (failed()) return parent;
  const xiangqi::Position& position = positions_->after(parent);
  const xiangqi::MoveReading reading = xiangqi::read_move(position, move);
  if (!reading.ok()) {
    fail_at_move(parent, move, reading.problem);
  } else if (sides_are_swapped(parent, position.turn(), move)) {
    fail_at_move(parent, move,
                 "this move and the one before are each written as the other side's, so a move is missing");
  }
  return failed() ? parent : add_move(parent, xiangqi::to_iccs(reading.move));
}

// In a position that is near symmetrical, a list that lacks a move can go on being legal with the sides
// swapped.
bool XiangqiDraft::sides_are_swapped(NodeId parent, xiangqi::Side mover, std::string_view move) {
  if (xiangqi::side_suggested(move).value_or(mover) == mover) return false;
  if (parent == last_in_wrong_numerals_) return true;
  last_in_wrong_numerals_ = static_cast<NodeId>(record().move_count() + 1);
  return false;
}

void XiangqiDraft::settle_start(std::string_view first_move) {
  const xiangqi::Side stated = setup_.turn;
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
    if (!standard) store_start(xiangqi::to_fen(start));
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
    return move.empty() || xiangqi::read_move(position, move).ok();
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
}

}  // namespace qiguan::records
