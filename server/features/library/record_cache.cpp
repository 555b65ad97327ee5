#include "server/features/library/record_cache.hpp"

#include <algorithm>

#include "server/features/library/game_table.hpp"
#include "server/features/library/masking.hpp"

namespace qiguan::library {

ParsedGame& RecordCache::get(store::Sql& sql, GameId id, const std::string& viewer_id,
                             const std::shared_ptr<const words::Filter>& filter) {
  const Summary summary = load_summary(sql, id, viewer_id);
  const bool is_masked = is_masked_for(viewer_id, summary);
  const auto found = std::ranges::find_if(games_, [&](const Cached& cached) {
    return cached.stored == summary && cached.is_masked == is_masked && cached.filter.lock() == filter;
  });
  if (found != games_.end()) {
    games_.splice(games_.begin(), games_, found);
    return found->game;
  }

  const StoredGame stored = load_game(sql, id, viewer_id);
  ParsedGame game{stored.summary, record_in(stored.text)};
  games_.push_front({stored.summary, is_masked, filter, as_shown_to(viewer_id, std::move(game), *filter)});
  bytes_ += stored.summary.bytes;
  while (games_.size() > kMaxCachedGames || (bytes_ > kMaxCachedBytes && games_.size() > 1)) {
    bytes_ -= games_.back().stored.bytes;
    games_.pop_back();
  }
  return games_.front().game;
}

}  // namespace qiguan::library
