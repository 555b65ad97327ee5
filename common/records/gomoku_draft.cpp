#include "common/records/gomoku_draft.hpp"

#include <string>

#include "common/game/game.hpp"
#include "common/gomoku/fen.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {

void GomokuDraft::set_start(std::string_view position) {
  try {
    if (!position.empty()) start_ = gomoku::parse_fen(position);
  } catch (const game::BadPosition& error) {
    fail(std::string("the start position is malformed: ") + error.what(), Fault::bad_position);
  }
}

NodeId GomokuDraft::play(NodeId parent, std::string_view move) {
  if (failed()) return parent;
  if (is_cut(parent)) return add_move(parent, {});
  const std::string name = text::lower_case(move);
  const std::optional<gomoku::Point> point = gomoku::parse_point(name);
  if (!point) return refuse_move(parent, move, "this is no point of the 15x15 board");
  bool taken = start_.board.at(*point).has_value();
  for (NodeId node = parent; node != kRoot && !taken; node = record().parent(node))
    taken = record().move(node) == name;
  return taken ? refuse_move(parent, move, "the point already has a stone") : add_move(parent, name);
}

void GomokuDraft::set_stone(gomoku::Point point, std::optional<gomoku::Colour> colour) {
  if (start_.board.at(point)) start_.board.remove(point);
  if (colour) start_.board.place(point, *colour);
}

gomoku::Colour GomokuDraft::colour_after(NodeId node) const {
  return record().ply(node) % 2 == 0 ? start_.turn : opponent(start_.turn);
}

std::string_view GomokuDraft::mover_after(NodeId node) const {
  return colour_after(node) == gomoku::kBlack ? "Black" : "White";
}

void GomokuDraft::complete() {
  if (start_ != gomoku::Position{}) store_start(gomoku::to_fen(start_));
}

}  // namespace qiguan::records
