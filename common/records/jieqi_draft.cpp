#include "common/records/jieqi_draft.hpp"

#include <ranges>
#include <string>
#include <vector>

#include "common/jieqi/fen.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

std::string in_small_letters(std::string_view word) {
  std::string move = text::lower_case(word);
  if (move.size() > 2 && move[2] == '-') move.erase(2, 1);
  return move;
}

// Gives each letter the case of the side whose piece it names.
std::string recorded_form(const jieqi::Board& board, std::string_view word) {
  const std::string move = in_small_letters(word);
  std::string recorded(jieqi::without_letters(move));
  xiangqi::Side owner =
      jieqi::is_covered(board, jieqi::move_in(move).from) ? board.turn() : opponent(board.turn());
  for (const char letter : move.substr(recorded.size())) {
    recorded += jieqi::letter_of({owner, jieqi::piece_lettered(letter).kind()});
    owner = opponent(owner);
  }
  return recorded;
}

}  // namespace

bool spells_jieqi_move(std::string_view word) {
  return jieqi::is_recorded_move(in_small_letters(word));
}

JieqiDraft::JieqiDraft(const TextStream* stream) : Draft(kJieqi, stream) {
  checkpoints_.emplace(kRoot, jieqi::parse_fen(jieqi::kStandardFen));
}

void JieqiDraft::set_start(std::string_view position) {
  if (position.empty()) return;
  try {
    const jieqi::Position& start = checkpoints_.at(kRoot) = jieqi::parse_fen(position);
    const std::string fen = jieqi::to_fen(start.board, start.unseen);
    store_start(fen == jieqi::kStandardFen ? "" : fen);
  } catch (const game::BadPosition& error) {
    fail(std::string("the start position is impossible: ") + error.what(), Fault::bad_position);
  }
}

NodeId JieqiDraft::play(NodeId parent, std::string_view move) {
  constexpr std::size_t kPliesBetweenCheckpoints = 16;
  if (failed()) return parent;
  if (is_cut(parent)) return add_move(parent, {});
  if (!spells_jieqi_move(move))
    return refuse_move(parent, move, "this is not a move of jieqi, such as a3a4R");
  jieqi::Position position = position_after(parent);
  const std::string recorded = recorded_form(position.board, move);
  if (const auto objection = position.objection_to(recorded))
    return refuse_move(parent, move, objection->message);
  const NodeId node = add_move(parent, recorded);
  if (node != parent && record().ply(node) % kPliesBetweenCheckpoints == 0) {
    position.play(recorded);
    checkpoints_.emplace(node, position);
  }
  return node;
}

std::string_view JieqiDraft::mover_after(NodeId node) const {
  const xiangqi::Side first = checkpoints_.at(kRoot).board.turn();
  return name_of(record().ply(node) % 2 == 0 ? first : opponent(first));
}

jieqi::Position JieqiDraft::position_after(NodeId node) const {
  std::vector<NodeId> way;
  for (; !checkpoints_.contains(node); node = record().parent(node)) way.push_back(node);
  jieqi::Position position = checkpoints_.at(node);
  for (const NodeId next : std::views::reverse(way)) position.play(record().move(next));
  return position;
}

}  // namespace qiguan::records
