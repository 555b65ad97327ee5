#include "common/xiangqi/glyph.hpp"

#include <cstddef>

#include "common/game/text.hpp"

namespace qiguan::xiangqi {
namespace {

char chinese_code(char32_t character) {
  switch (character) {
    case U'帅':
    case U'帥':
    case U'将':
    case U'將':
      return 'k';
    case U'仕':
    case U'士':
      return 'a';
    case U'相':
    case U'象':
      return 'e';
    case U'马':
    case U'馬':
    case U'傌':
    case U'㐷':
      return 'h';
    case U'车':
    case U'車':
    case U'俥':
    case U'伡':
      return 'r';
    case U'炮':
    case U'砲':
    case U'包':
      return 'c';
    case U'兵':
    case U'卒':
      return 'p';
    case U'前':
      return Glyph::kFront;
    case U'中':
      return Glyph::kMiddle;
    case U'后':
    case U'後':
      return Glyph::kRear;
    case U'进':
    case U'進':
      return Glyph::kAdvance;
    case U'退':
      return Glyph::kRetreat;
    case U'平':
      return Glyph::kSideways;
    case U'一':
      return '1';
    case U'二':
      return '2';
    case U'三':
      return '3';
    case U'四':
      return '4';
    case U'五':
      return '5';
    case U'六':
      return '6';
    case U'七':
      return '7';
    case U'八':
      return '8';
    case U'九':
      return '9';
    default:
      return 0;
  }
}

}  // namespace

Glyph first_glyph(std::string_view text) {
  if (text.empty()) return {};
  const auto byte = [text](std::size_t index) { return static_cast<unsigned char>(text[index]); };
  if (byte(0) < 0x80) return {game::to_lower(text[0]), false, 1};

  // Every other character of a move takes three bytes.
  if (text.size() < 3 || byte(0) >> 4 != 0xE || byte(1) >> 6 != 2 || byte(2) >> 6 != 2) return {};
  const char32_t character = (byte(0) & 0x0FU) << 12 | (byte(1) & 0x3FU) << 6 | (byte(2) & 0x3FU);
  if (character >= U'！' && character <= U'～') {
    return {game::to_lower(static_cast<char>(character - U'！' + '!')), false, 3};
  }
  // Word processors turn a hyphen into a dash or a minus sign.
  if (character == U'–' || character == U'−') return {'-', false, 3};
  return {chinese_code(character), true, 3};
}

}  // namespace qiguan::xiangqi
