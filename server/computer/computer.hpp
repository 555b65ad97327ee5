#pragma once

#include "server/computer/advisor.hpp"
#include "server/computer/duels.hpp"
#include "server/computer/opponents.hpp"
#include "server/computer/reviews.hpp"
#include "server/computer/seating.hpp"

namespace qiguan::computer {

// All that one server does with an engine. `opponents` must be made an observer of the rooms before they
// start.
struct Computer {
  Computer(Loop& loop, Clock& clock, rooms::Rooms& rooms, lobby::Lobby& lobby, store::LiveStore& live,
           store::Database& database, const Options& options)
      : pool(loop, clock, options),
        opponents(loop, clock, rooms, pool, options),
        seating(rooms, lobby, pool),
        duels(loop, rooms, lobby, live, pool, static_cast<std::size_t>(options.duels)),
        advisor(rooms, pool),
        reviews(loop, clock, database, live, pool, options.review_ms) {}

  SearchPool pool;
  Opponents opponents;
  Seating seating;
  Duels duels;
  Advisor advisor;
  Reviews reviews;
};

}  // namespace qiguan::computer
