#include "common/xiangqi/notation.hpp"

#include <array>
#include <cstdlib>
#include <string_view>

#include "common/xiangqi/lineup.hpp"

namespace qiguan::xiangqi {
namespace {

// What both notations say about a move.
struct Description {
  PieceKind kind;
  int file;
  int tandem_place;  // 0 when the file names the piece
  int tandem_count;
  int direction;  // 0 back, 1 sideways, 2 forward
  int number;
};

Description describe(const Position& position, Move move) {
  const Side side = position.turn();
  const PieceKind kind = position.at(move.from).kind();
  const Lineup lineup(position, kind);
  // Of two advisors or elephants on a file, one can only advance and the other only retreat, unless they
  // roam.
  const bool named_by_file = (kind == kAdvisor || kind == kElephant) && !position.is_free();
  const int advance = own_rank(side, move.to) - own_rank(side, move.from);
  return {.kind = kind,
          .file = file_number(side, move.from),
          .tandem_place = named_by_file ? 0 : lineup.on(move.from).tandem_place,
          .tandem_count = lineup.tandem_count(),
          .direction = 1 + (advance > 0) - (advance < 0),
          .number = advance != 0 && moves_straight(kind) ? std::abs(advance) : file_number(side, move.to)};
}

// The character at `index` in a text whose characters all take three bytes.
constexpr std::string_view hanzi(std::string_view text, int index) {
  return text.substr(3 * index, 3);
}

constexpr std::string_view numeral(int number) {
  return hanzi("一二三四五六七八九十", number - 1);
}

std::string_view chinese_place(int place, int count) {
  if (count > 3) return numeral(place);
  return hanzi(count == 2 ? "前后" : "前中后", place - 1);
}

char wxf_piece_mark(const Description& move) {
  if (move.tandem_place == 0) return static_cast<char>('0' + move.file);
  return (move.tandem_count == 2 ? "+-" : "abcdefghij")[move.tandem_place - 1];
}

}  // namespace

std::string to_chinese(const Position& position, Move move) {
  const bool red = position.turn() == kRed;
  const auto number = [red](int value) {
    return red ? numeral(value) : std::string_view("123456789").substr(value - 1, 1);
  };
  const Description parts = describe(position, move);
  std::string text;
  if (parts.tandem_place != 0) text += chinese_place(parts.tandem_place, parts.tandem_count);
  text += hanzi(red ? "帅仕相马车炮兵" : "将士象马车炮卒", parts.kind);
  if (parts.tandem_place == 0) text += number(parts.file);
  text += hanzi("退平进", parts.direction);
  text += number(parts.number);
  return text;
}

std::string to_wxf(const Position& position, Move move) {
  const Description parts = describe(position, move);
  return {"KAEHRCP"[parts.kind], wxf_piece_mark(parts), "-.+"[parts.direction],
          static_cast<char>('0' + parts.number)};
}

}  // namespace qiguan::xiangqi
