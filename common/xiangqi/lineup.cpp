#include "common/xiangqi/lineup.hpp"

namespace qiguan::xiangqi {

Lineup::Lineup(const Position& position, PieceKind kind) {
  const Side side = position.turn();
  const auto order = [side](Square square) {
    return file_number(side, square) * kRanks - own_rank(side, square);
  };
  const PieceId first = first_id(side, position.is_free() ? kGeneral : kind);
  for (int i = 0; i < (position.is_free() ? kPiecesPerSide : full_count(kind)); ++i) {
    const Square square = position.square_of(first + i);
    if (square == kNowhere || position.at(square).kind() != kind) continue;
    int place = size_++;
    for (; place > 0 && order(members_[place - 1].square) > order(square); --place) {
      members_[place] = members_[place - 1];
    }
    members_[place].square = square;
  }
  for (int i = 0; i < size_; ++i) {
    Member& member = members_[i];
    for (int other = 0; other < size_; ++other) {
      if (file_of(members_[other].square) != file_of(member.square)) continue;
      ++member.count_on_file;
      if (other <= i) ++member.place_on_file;
    }
    if (member.count_on_file > 1) member.tandem_place = ++tandem_count_;
  }
}

}  // namespace qiguan::xiangqi
