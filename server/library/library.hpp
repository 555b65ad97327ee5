#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/worker.hpp"
#include "server/library/connection.hpp"
#include "server/library/game_table.hpp"  // IWYU pragma: export (erase_games_of)
#include "server/library/importer.hpp"
#include "server/library/index.hpp"
#include "server/library/limits.hpp"
#include "server/library/pages.hpp"
#include "server/library/uploads.hpp"
#include "server/store/database.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::library {

// The lists hold the first kMaxReported items.
struct ImportReport {
  Totals totals;
  std::vector<GameId> ids;
  std::vector<Failure> failures;
};

// The record library. It changes and searches games on threads and connections of its own, so that neither
// delays logins or the archive. Tasks throw Refusal or Unavailable.
class Library {
 public:
  Library(Loop& loop, Clock& clock, store::Database& database, store::Database::Opener open,
          const words::WordList& words, std::size_t max_uploads = kDefaultMaxUploads);

  // Gives a new library its openings, and begins to fill the index.
  Task<> start();

  Uploads& uploads() { return uploads_; }

  // A user runs one import at a time. The bytes must outlast the task.
  Task<ImportReport> import_file(Contributor by, std::string_view bytes);
  void check_not_importing(const std::string& user_id) const;
  Task<Addition> add(Contributor by, records::Record record);
  Task<> set_private(GameId id, std::string user_id, bool is_private);
  Task<> erase(GameId id, std::string user_id, bool is_admin);

  Task<TreePage> tree(GameId id, std::string viewer_id, std::size_t first_node);
  Task<FilePage> file(GameId id, std::string viewer_id, std::optional<records::Format> format,
                      std::size_t first_byte);

  // These see every change that was committed before, by any process.
  Task<Hits> search(Query query, std::optional<GameId> before, std::size_t limit);
  Task<Statistics> statistics(Query query);

 private:
  Task<> run_import(Importer& importer);
  Task<> write(Connection::Job job);
  Task<> with_current_index(std::function<void()> job);
  bool catch_up();
  Task<> follow();

  Loop& loop_;
  Clock& clock_;
  store::Database& database_;
  const words::WordList& words_;
  Uploads uploads_;
  std::set<std::string> importing_;  // user ids
  Alarm next_follow_;

  Connection writes_;  // the writer's
  Connection reads_;   // this and the next two are the searcher's
  Index index_;
  std::int64_t revision_ = 0;

  Worker writer_;  // last, so that they stop first
  Worker searcher_;
};

}  // namespace qiguan::library
