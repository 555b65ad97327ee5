#pragma once

#include <vector>

#include "server/features/lobby/feed.hpp"
#include "server/features/lobby/online_list.hpp"
#include "server/features/play/module.hpp"

namespace qiguan::lobby {

// What each feed holds. Both throw Unavailable.

// `tables`, `queue` and `battles`.
Task<std::vector<FeedList>> read_rooms_feed(play::Module& play, Seekers& seekers);
// `online`.
Task<std::vector<FeedList>> read_people_feed(OnlineList& online);

}  // namespace qiguan::lobby
