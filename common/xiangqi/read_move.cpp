#include "common/xiangqi/read_move.hpp"

#include <array>
#include <cstdlib>
#include <span>
#include <utility>
#include <variant>

#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/lineup.hpp"
#include "common/xiangqi/move_syntax.hpp"
#include "common/xiangqi/notation.hpp"

namespace qiguan::xiangqi {
namespace {

using Status = MoveReading::Status;

MoveReading no_match(std::string problem) {
  return {Status::illegal, {}, std::move(problem)};
}

// The moves that a text could mean, at most one for each piece, of which legality picks one.
class Candidates {
 public:
  explicit Candidates(const Position& position) : position_(position) {}

  void add(Move move) {
    const Fault fault = fault_of(position_, move);
    if (fault == Fault::none) {
      legal_[legal_count_++] = move;
    } else if (fault > closest_fault_) {
      closest_fault_ = fault;
      closest_ = move;
    }
  }

  bool empty() const { return legal_count_ == 0 && closest_fault_ == Fault::none; }

  // Needs a candidate.
  MoveReading choose() const {
    if (legal_count_ == 1) return {Status::ok, legal_[0], {}};
    if (legal_count_ == 0) return no_match(objection_to(position_, closest_)->message);
    std::string names;
    for (const Move move : std::span(legal_).first(legal_count_)) {
      if (!names.empty()) names += " or ";
      names += to_chinese(position_, move) + " (" + to_wxf(position_, move) + ", " + to_iccs(move) + ")";
    }
    const std::vector<Move> choices(legal_.begin(),
                                    legal_.begin() + static_cast<std::ptrdiff_t>(legal_count_));
    return {Status::ambiguous, {}, "The move is ambiguous: it could be " + names + ".", choices};
  }

 private:
  const Position& position_;
  std::array<Move, Lineup::kMostMembers> legal_{};
  std::size_t legal_count_ = 0;
  Move closest_{};  // the illegal one that passed the most tests
  Fault closest_fault_ = Fault::none;
};

bool is_named(const Lineup::Member& piece, Side side, const RelativeMove& written) {
  if (written.file != 0 && written.file != file_number(side, piece.square)) return false;
  if (written.place == RelativeMove::Place::unstated) return true;
  if (piece.count_on_file == 1) return false;
  switch (written.place) {
    case RelativeMove::Place::front:
      return piece.place_on_file == 1;
    case RelativeMove::Place::rear:
      return piece.place_on_file == piece.count_on_file;
    case RelativeMove::Place::middle:
      return piece.place_on_file != 1 && piece.place_on_file != piece.count_on_file;
    default:
      return written.place_number == (written.file != 0 ? piece.place_on_file : piece.tandem_place);
  }
}

// Nothing when the point is off the board, or no move of that kind fits the direction and number.
std::optional<Square> destination(Side side, Square from, const RelativeMove& written) {
  int file = file_numbered(side, written.number);
  int distance = 0;
  if (!moves_straight(written.kind)) {
    const int files = std::abs(file - file_of(from));
    distance = written.kind == kHorse ? 3 - files : files;
    if (written.direction == 0 || files == 0 || files > 2) return std::nullopt;
  } else if (written.direction != 0) {
    file = file_of(from);
    distance = written.number;
  }
  const int rank = rank_of(from) + distance * written.direction * forward(side);
  if (!on_board(file, rank) || square_at(file, rank) == from) return std::nullopt;
  return square_at(file, rank);
}

std::string has_no(const Position& position, PieceKind kind) {
  return std::string(name_of(position.turn())) + " has no " + std::string(name_of(kind));
}

MoveReading match(const Position& position, const RelativeMove& written) {
  const Side side = position.turn();
  Candidates candidates(position);
  Square named = kNowhere;
  for (const Lineup::Member& piece : Lineup(position, written.kind)) {
    if (!is_named(piece, side, written)) continue;
    named = piece.square;
    if (const std::optional<Square> to = destination(side, named, written)) candidates.add({named, *to});
  }
  if (!candidates.empty()) return candidates.choose();
  if (named != kNowhere) {
    return no_match("The " + std::string(name_of(written.kind)) + " on " + square_name(named) +
                    " has no such move.");
  }
  if (written.place != RelativeMove::Place::unstated) {
    return no_match(has_no(position, written.kind) + " in that place among several on one file.");
  }
  return no_match(has_no(position, written.kind) + " on file " + std::to_string(written.file) + ".");
}

MoveReading match(const Position& position, const SanMove& written) {
  Candidates candidates(position);
  for (const Lineup::Member& piece : Lineup(position, written.kind)) {
    if (written.from_file && *written.from_file != file_of(piece.square)) continue;
    if (written.from_rank && *written.from_rank != rank_of(piece.square)) continue;
    candidates.add({piece.square, written.to});
  }
  if (!candidates.empty()) return candidates.choose();
  return no_match(has_no(position, written.kind) + " that could make this move.");
}

MoveReading match(const Position& position, Move move) {
  Candidates candidates(position);
  candidates.add(move);
  return candidates.choose();
}

}  // namespace

MoveReading read_move(const Position& position, std::string_view text) {
  const auto is_whole = [text](const std::optional<WrittenMove>& move) {
    return move && move->length == text.size();
  };
  const std::optional<WrittenMove> written = scan_move(text);
  MoveReading reading;
  if (is_whole(written)) {
    reading = std::visit([&](const auto& form) { return match(position, form); }, written->form);
    if (reading.ok()) return reading;
  } else {
    reading.problem = "This is not a move in Chinese, WXF or ICCS notation.";
  }
  // C2e2 may be the cannon on rank 2 rather than the piece on c2.
  if (const std::optional<WrittenMove> san = scan_san(text); is_whole(san)) {
    MoveReading as_san = match(position, std::get<SanMove>(san->form));
    if (as_san.ok()) return as_san;
  }
  return reading;
}

std::size_t move_length(std::string_view text) {
  const std::optional<WrittenMove> written = scan_move(text);
  return written ? written->length : 0;
}

std::optional<Side> side_suggested(std::string_view text) {
  const std::optional<WrittenMove> written = scan_move(text);
  const RelativeMove* const move = written ? std::get_if<RelativeMove>(&written->form) : nullptr;
  return move != nullptr ? move->written_for : std::nullopt;
}

}  // namespace qiguan::xiangqi
