#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/archive/battle_table.hpp"
#include "server/base/async_mutex.hpp"
#include "server/features/tournaments/change.hpp"
#include "server/features/tournaments/ranking.hpp"
#include "server/store/database.hpp"

namespace qiguan::tournaments {

using StatePtr = std::shared_ptr<const State>;

// The way to read and change tournaments, which live in the database alone. Tasks throw Refusal or
// Unavailable.
class Repository {
 public:
  // Runs off the loop, perhaps twice.
  using Edit = std::function<void(Change&)>;
  using Changed = std::function<void(const std::string& id, const Recipients&)>;

  Repository(Loop& loop, const Clock& clock, store::Database& database)
      : loop_(loop), clock_(clock), database_(database) {}

  // Hears of each change that create() or edit() has made.
  void on_changed(Changed tell) { tell_ = std::move(tell); }

  // With every change that was committed before the call. Those who ask together share one reading.
  Task<StatePtr> get(std::string id);
  // Gives its id. `set_up` gets a tournament that has only that, and `creator` as its arbiter.
  Task<std::string> create(User creator, Edit set_up);
  // In one transaction, so the changes of a tournament take turns on all nodes.
  Task<> edit(std::string id, std::string by_id, Edit job);

  // These two are parts of other transactions.
  void settle(store::Sql& sql, const std::vector<archive::BattleHead>& ended) const;
  void erase_user(store::Sql& sql, const std::string& user_id) const;

 private:
  struct Cached {
    explicit Cached(Loop& loop) : mutex(loop) {}
    AsyncMutex mutex;
    StatePtr state;
    std::int64_t good_for_ticket = 0;  // and all before it
    Ms loaded_at = 0;
  };

  void make_room();
  Task<> refresh(Cached& cached, const std::string& id);
  // Nothing if it changed nothing.
  std::optional<Recipients> change(store::Sql& sql, const std::string& id, const std::string& by_id,
                                   const Edit& job) const;

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  Changed tell_;
  std::unordered_map<std::string, std::shared_ptr<Cached>> cache_;
  std::int64_t last_ticket_ = 0;  // each get() takes the next
};

}  // namespace qiguan::tournaments
