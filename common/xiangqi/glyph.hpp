#pragma once

#include <cstdint>
#include <string_view>

namespace qiguan::xiangqi {

// One character of a written move, with differences of script, width and case removed.
struct Glyph {
  // Chinese characters other than pieces and numerals. Folded ASCII has no capitals, so these are free.
  static constexpr char kFront = 'F';
  static constexpr char kMiddle = 'M';
  static constexpr char kRear = 'R';
  static constexpr char kAdvance = 'A';
  static constexpr char kRetreat = 'B';
  static constexpr char kSideways = 'S';

  char code = 0;  // lower-case ASCII (a piece's letter, a numeral's digit), one of the above, or 0
  bool chinese = false;
  std::uint8_t length = 0;  // in bytes
};

// The first character of a UTF-8 text. Its code is 0 if it can be no part of a move.
Glyph first_glyph(std::string_view text);

}  // namespace qiguan::xiangqi
