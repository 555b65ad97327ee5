#include "common/puzzles/xiangqi_board.hpp"

#include <bit>
#include <cstdlib>

#include "common/puzzles/xiangqi_tactics.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::puzzles {
namespace {

MoveCode encoded(xiangqi::Move move) {
  return static_cast<MoveCode>(move.from << 8 | move.to);
}

xiangqi::Move decoded(MoveCode code) {
  return {static_cast<xiangqi::Square>(code >> 8), static_cast<xiangqi::Square>(code)};
}

// Captures come first, and then moves that end near the defender's general.
int appeal(const xiangqi::Position& position, xiangqi::Move move, xiangqi::Square general) {
  const int distance = std::abs(xiangqi::file_of(move.to) - xiangqi::file_of(general)) +
                       std::abs(xiangqi::rank_of(move.to) - xiangqi::rank_of(general));
  return 600 * value_of(position.at(move.to)) + xiangqi::kFiles + xiangqi::kRanks - distance;
}

}  // namespace

XiangqiBoard::XiangqiBoard(const Puzzle& puzzle, Breadth breadth)
    : history_(xiangqi::parse_fen(puzzle.fen)),
      rule_(xiangqi::rule_named(puzzle.rule)),
      attacker_(history_.position().turn()),
      breadth_(breadth),
      plies_(1) {
  if (puzzle.goal == Goal::material)
    wanted_lead_ = material_lead(history_.position(), attacker_) + kMaterialGain;
}

MoveCode XiangqiBoard::code_of(std::string_view name) {
  return encoded(xiangqi::parse_iccs(name).value());
}

std::string XiangqiBoard::name_of(MoveCode move) {
  return xiangqi::to_iccs(decoded(move));
}

// Coming back to a position only loses time, unless the rules will make the defender vary.
void XiangqiBoard::play(MoveCode move) {
  history_.play(decoded(move));
  Ply ply{plies_.back().repeats};
  if (const std::size_t lap = history_.recurrence().last; lap != 0) {
    ply.repeats += std::rotl(history_.position().key(), 1);
    ply.futile = !defender_offends_in(lap);
  }
  plies_.push_back(ply);
}

bool XiangqiBoard::defender_offends_in(std::size_t lap) const {
  const std::optional<xiangqi::Offence> offence = judge_cycle(history_.position(), history_.last_moves(lap));
  return offence && offence->offender != attacker_;
}

void XiangqiBoard::take_back() {
  history_.take_back();
  plies_.pop_back();
}

// Until a position has stood twice, every legal move is playable, and the rules need not be asked.
bool XiangqiBoard::history_matters() const {
  return plies_.back().repeats != 0 || history_.position().quiet_plies() >= xiangqi::kQuietPlyLimit;
}

xiangqi::Ruling XiangqiBoard::ruling() {
  xiangqi::Ruling found = rule_on(history_, rule_);
  if (found.playable.size() != legal_moves(history_.position()).size()) ++rulings_;
  return found;
}

xiangqi::MoveList XiangqiBoard::playable() {
  return history_matters() ? ruling().playable : legal_moves(history_.position());
}

Standing XiangqiBoard::standing_of(game::Outcome outcome) const {
  if (!outcome.over()) return Standing::open;
  return outcome == game::loss_for(opponent(attacker_), outcome.reason) ? Standing::won : Standing::failed;
}

Standing XiangqiBoard::standing() {
  if (plies_.back().futile) return Standing::failed;
  return history_matters() ? standing_of(ruling().outcome) : Standing::open;
}

bool XiangqiBoard::is_won() {
  if (const Standing found = standing_of(ruling().outcome); found != Standing::open)
    return found == Standing::won;
  xiangqi::Position position = history_.position();
  return wanted_lead_ && holds_lead(position, *wanted_lead_);
}

MoveCode XiangqiBoard::finishing_move() {
  const auto finishes = [this](xiangqi::Move move) {
    play(encoded(move));
    const bool won = is_won();
    take_back();
    return won;
  };
  xiangqi::Position position = history_.position();
  if (!history_matters()) {
    if (const std::optional<xiangqi::Move> mate = mating_move(position)) return encoded(*mate);
    if (!wanted_lead_) return kNoMove;
  }
  const int lacking = history_matters() ? 0 : *wanted_lead_ - material_lead(position, attacker_);
  for (const xiangqi::Move move : playable()) {
    if (value_of(position.at(move.to)) >= lacking && finishes(move)) return encoded(move);
  }
  return kNoMove;
}

void XiangqiBoard::list_attacks(int /*length*/, RankedMoves& out) {
  xiangqi::Position position = history_.position();
  const xiangqi::Square general = position.general(opponent(attacker_));
  for (const xiangqi::Move move : playable()) {
    const bool checks = is_check(position, move);
    if (!checks && breadth_ == Breadth::forcing) continue;
    out.add(encoded(move), appeal(position, move, general) + (checks ? RankedMoves::kForcing : 0));
  }
}

// A check leaves the attacker few moves, which makes it by far the cheapest escape to prove.
void XiangqiBoard::list_defences(int within, RankedMoves& out) {
  xiangqi::Position position = history_.position();
  const xiangqi::Square general = position.general(opponent(attacker_));
  for (const xiangqi::Move move : playable()) {
    const bool checks = within > 1 && is_check(position, move);
    out.add(encoded(move), appeal(position, move, general) + (checks ? RankedMoves::kForcing : 0));
  }
}

}  // namespace qiguan::puzzles
