#pragma once

#include "common/gomoku/fen.hpp"
#include "common/records/record.hpp"
#include "common/xiangqi/fen.hpp"

namespace qiguan::records {

// Both throw game::BadPosition.

inline xiangqi::Position xiangqi_start(const Record& record) {
  return xiangqi::parse_fen(record.start.empty() ? xiangqi::kStandardFen : record.start);
}

inline gomoku::Position gomoku_start(const Record& record) {
  return record.start.empty() ? gomoku::Position{} : gomoku::parse_fen(record.start);
}

}  // namespace qiguan::records
