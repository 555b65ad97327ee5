#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/user.hpp"
#include "server/base/worker.hpp"
#include "server/features/library/change_log.hpp"
#include "server/features/library/connection.hpp"
#include "server/features/library/game_table.hpp"  // IWYU pragma: export (erase_games_of)
#include "server/features/library/importer.hpp"
#include "server/features/library/index.hpp"
#include "server/features/library/limits.hpp"
#include "server/features/library/pages.hpp"
#include "server/features/library/record_cache.hpp"
#include "server/features/library/saved_battles.hpp"
#include "server/features/library/uploads.hpp"
#include "server/store/database.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::library {

// The lists hold the first kMaxReported items.
struct ImportReport {
  Totals totals;
  std::vector<GameId> ids;
  std::vector<Problem> failures;
  std::vector<Problem> warnings;
};

struct UsageReport {
  Usage usage;
  std::map<std::string, User> owners;  // by id
};

// The record library. It changes, searches and reads games on threads and connections of its own, so that
// none delays another, logins or the archive. Tasks throw Refusal or Unavailable.
class Library {
 public:
  Library(Loop& loop, Clock& clock, store::Database& database, store::Database::Opener open,
          const words::WordList& words, std::size_t max_uploads = kDefaultMaxUploads);

  // Gives a new library its openings, and begins to fill the index.
  Task<> start();

  Uploads& uploads() { return uploads_; }

  // A user runs one import at a time. The bytes must outlast the task, and the name may be empty.
  Task<ImportReport> import_file(Contributor by, std::string_view bytes, std::string filename = {});
  void check_not_importing(const std::string& user_id) const;
  Task<Addition> save(Contributor by, records::Record record, SavedBattle battle);
  Task<Addition> save(Contributor by, records::Record record);
  // As one of the site's own games, unless the library is past kRoomForBattles.
  Task<> add_played_game(records::Record record);
  Task<> set_private(GameId id, std::string user_id, bool is_private);
  Task<> rename(GameId id, std::string user_id, std::string title, bool may_publish);
  Task<> erase(GameId id, std::string user_id, bool is_admin);
  Task<std::size_t> clear(Clearance clearance);

  // Without a hidden player's name, even for its owner.
  Task<records::Record> copy_to_share(GameId id, std::string viewer_id);
  Task<TreePage> tree(GameId id, std::string viewer_id, std::size_t first_node);
  Task<FilePage> file(GameId id, std::string viewer_id, std::optional<records::Format> format,
                      std::size_t first_byte);

  // These see every change that was committed before, by any process.
  Task<Hits> search(Query query, std::optional<GameId> before, std::size_t limit);
  Task<Statistics> statistics(Query query);
  Task<UsageReport> usage();

 private:
  Task<> run_import(Importer& importer);
  Task<Addition> add_one(const Contributor& by, const std::function<Addition(store::Sql&, Ms now_ms)>& add);
  Task<> write(Connection::Job job);
  Task<> with_current_index(std::function<void(const Index&)> job);
  Task<> with_game(GameId id, std::string viewer_id, std::function<void(ParsedGame&)> job);
  Task<> follow();
  Task<> prune();

  Loop& loop_;
  Clock& clock_;
  store::Database& database_;
  const words::WordList& words_;
  Uploads uploads_;
  std::set<std::string> importing_;  // user ids
  Alarm next_follow_;
  Alarm next_prune_;

  Connection writes_;    // the writer's
  Connection searches_;  // this and the next are the searcher's
  IndexFollower follower_;
  Connection reads_;  // this and the next are the reader's
  RecordCache cache_;

  Worker writer_;  // last, so that they stop first
  Worker searcher_;
  Worker reader_;
};

}  // namespace qiguan::library
