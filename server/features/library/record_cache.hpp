#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <string>

#include "server/features/library/pages.hpp"
#include "server/store/sql.hpp"
#include "server/words/filter.hpp"

namespace qiguan::library {

// The games that were read lately, parsed and masked, so that each further page costs only itself. For one
// thread.
class RecordCache {
 public:
  // The game as it is in the database now, and as that viewer sees it; valid until the next call. Throws
  // Refusal.
  ParsedGame& get(store::Sql& sql, GameId id, const std::string& viewer_id,
                  const std::shared_ptr<const words::Filter>& filter);

 private:
  struct Cached {
    Summary stored;  // differs after any change of the game
    bool is_masked = false;
    std::weak_ptr<const words::Filter> filter;
    ParsedGame game;
  };

  std::list<Cached> games_;  // the latest read first
  std::int64_t bytes_ = 0;   // as they are stored
};

}  // namespace qiguan::library
