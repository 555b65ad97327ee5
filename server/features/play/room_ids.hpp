#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "server/base/task.hpp"
#include "server/store/database.hpp"

namespace qiguan::play {

// Public rooms get numbers that are short enough to say aloud. They come from a counter in the database, a
// stock at a time, so that none is used twice and opening a room never waits.
class RoomIds {
 public:
  RoomIds(Loop& loop, store::Database& database) : loop_(loop), database_(database) {}

  Task<> restock();
  // A private room's id is its key. A public one gets such an id too while the stock has run out.
  std::string next(bool is_private);

 private:
  Loop& loop_;
  store::Database& database_;
  std::deque<std::int64_t> stock_;
  bool restocking_ = false;
};

}  // namespace qiguan::play
