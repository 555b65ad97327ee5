#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "common/xiangqi/move.hpp"

namespace qiguan::xiangqi {

// A Chinese or WXF move, which tells everything from the mover's point of view.
struct RelativeMove {
  enum class Place : std::uint8_t { unstated, front, middle, rear, numbered };

  PieceKind kind = kPawn;
  int file = 0;  // 1 to 9; 0 when unstated
  Place place = Place::unstated;
  int place_number = 0;
  int direction = 0;  // 1 forward, 0 sideways, -1 back
  int number = 0;
  std::optional<Side> written_for;  // see side_suggested
};

// XBoard's SAN: Che2, Rxb0, e4.
struct SanMove {
  PieceKind kind = kPawn;
  std::optional<int> from_file;
  std::optional<int> from_rank;
  Square to = kNowhere;
};

// A move as far as it can be understood without a position. A plain Move was written in ICCS.
struct WrittenMove {
  std::variant<Move, RelativeMove, SanMove> form;
  std::size_t length = 0;  // in bytes
};

// The move with which a UTF-8 text starts. `C2e2` is both ICCS and SAN, and is given as ICCS.
std::optional<WrittenMove> scan_move(std::string_view text);
std::optional<WrittenMove> scan_san(std::string_view text);

}  // namespace qiguan::xiangqi
