#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace qiguan::xiangqi {

// A side's number is its seat.
enum Side : std::uint8_t { kRed, kBlack };

constexpr Side opponent(Side side) {
  return side == kRed ? kBlack : kRed;
}
constexpr std::string_view name_of(Side side) {
  return side == kRed ? "Red" : "Black";
}

enum PieceKind : std::uint8_t { kGeneral, kAdvisor, kElephant, kHorse, kChariot, kCannon, kPawn };
inline constexpr int kPieceKindCount = 7;

constexpr std::string_view name_of(PieceKind kind) {
  constexpr std::array<std::string_view, kPieceKindCount> kNames = {"general", "advisor", "elephant", "horse",
                                                                    "chariot", "cannon",  "pawn"};
  return kNames[kind];
}

// The kind that a lower-case letter stands for, in FEN or in a move. Horse and elephant have two each.
constexpr std::optional<PieceKind> kind_lettered(char letter) {
  switch (letter) {
    case 'k':
      return kGeneral;
    case 'a':
      return kAdvisor;
    case 'b':
    case 'e':
      return kElephant;
    case 'n':
    case 'h':
      return kHorse;
    case 'r':
      return kChariot;
    case 'c':
      return kCannon;
    case 'p':
      return kPawn;
    default:
      return std::nullopt;
  }
}

// What stands on a point. Each side has a bit of its own, so that "is it mine?" is one test.
class Piece {
 public:
  constexpr Piece() = default;  // an empty point
  constexpr Piece(Side side, PieceKind kind) : code_(side_bit(side) | kind) {}

  constexpr explicit operator bool() const { return code_ != 0; }
  constexpr bool belongs_to(Side side) const { return (code_ & side_bit(side)) != 0; }
  // These two need a piece.
  constexpr Side side() const { return static_cast<Side>(code_ >> 4); }
  constexpr PieceKind kind() const { return static_cast<PieceKind>(code_ & 7); }

  constexpr bool operator==(const Piece&) const = default;

 private:
  static constexpr std::uint8_t side_bit(Side side) { return 8 << side; }

  std::uint8_t code_ = 0;
};

// Tells the 32 pieces apart and stays with a piece as it moves: Red's 16 by kind, then Black's.
using PieceId = int;
inline constexpr int kPiecesPerSide = 16;
inline constexpr int kPieceIdCount = 2 * kPiecesPerSide;

// One bit for each PieceId.
using PieceSet = std::uint32_t;
constexpr PieceSet only(PieceId id) {
  return PieceSet{1} << id;
}

constexpr int full_count(PieceKind kind) {
  if (kind == kGeneral) return 1;
  return kind == kPawn ? 5 : 2;
}

// The ids of a kind are `first_id` and the `full_count - 1` after it.
constexpr PieceId first_id(Side side, PieceKind kind) {
  return side * kPiecesPerSide + (kind == kGeneral ? 0 : 2 * kind - 1);
}

}  // namespace qiguan::xiangqi
