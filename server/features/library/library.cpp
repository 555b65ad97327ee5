#include "server/features/library/library.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "common/records/record_error.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/features/library/ledger.hpp"
#include "server/features/library/masking.hpp"
#include "server/features/library/openings.hpp"

namespace qiguan::library {

Library::Library(Loop& loop, Clock& clock, store::Database& database, store::Database::Opener open,
                 const words::WordList& words, std::size_t max_uploads)
    : loop_(loop),
      clock_(clock),
      database_(database),
      words_(words),
      uploads_(clock, max_uploads),
      next_follow_(clock, [this] { spawn(loop_, follow()); }),
      next_prune_(clock, [this] { spawn(loop_, prune()); }),
      writes_(open),
      searches_(open),
      reads_(std::move(open)),
      writer_(loop, "the library's writer"),
      searcher_(loop, "the library's searcher"),
      reader_(loop, "the library's reader") {}

Task<> Library::start() {
  const Ms now_ms = clock_.wall_ms();
  co_await write([&](store::Sql& sql) {
    if (claim_seeding(sql)) add_games(sql, Contributor(), standard_openings(), now_ms);
  });
  next_follow_.set_in(0);
  next_prune_.set_in(kPruneEveryMs);
}

Task<ImportReport> Library::import_file(Contributor by, std::string_view bytes, std::string filename) {
  check_not_importing(by.user_id);
  importing_.insert(by.user_id);
  ImportReport report;
  const auto keep = [](auto& list, auto item) {
    if (list.size() < kMaxReported) list.push_back(std::move(item));
  };
  Importer importer(writes_, by, clock_.wall_ms(),
                    {.failed = [&](Problem failure) { keep(report.failures, std::move(failure)); },
                     .warned = [&](Problem warning) { keep(report.warnings, std::move(warning)); },
                     .stored = [&](GameId id) { keep(report.ids, id); }});
  importer.open(std::move(filename), text::source_of(bytes));
  // Not a guard's destructor: at shutdown a task is destroyed after the library.
  try {
    co_await run_import(importer);
  } catch (...) {
    importing_.erase(by.user_id);
    throw;
  }
  importing_.erase(by.user_id);
  report.totals = importer.totals();
  std::ranges::stable_sort(report.failures, {}, &Problem::order);
  co_return report;
}

void Library::check_not_importing(const std::string& user_id) const {
  if (importing_.contains(user_id))
    throw Refusal(Code::conflict, "Your last import is still running.", "import_running");
}

// A job for each step, so that imports and other changes take turns.
Task<> Library::run_import(Importer& importer) {
  for (bool more = true; more;) more = co_await writer_.run([&] { return importer.step(); });
  co_await writer_.run([&] { importer.flush(); });
}

Task<Addition> Library::save(Contributor by, records::Record record, SavedBattle battle) {
  const std::function add = [&](store::Sql& sql, Ms now_ms) {
    return save_battle(sql, by, entry_of(record), battle, now_ms);
  };
  co_return co_await add_one(by, add);
}

Task<Addition> Library::save(Contributor by, records::Record record) {
  const std::function add = [&](store::Sql& sql, Ms now_ms) {
    Entry entry = entry_of(record);
    use_exact_fingerprint(entry);
    return add_games(sql, by, {&entry, 1}, now_ms).front();
  };
  co_return co_await add_one(by, add);
}

Task<> Library::add_played_game(records::Record record) {
  const Ms now_ms = clock_.wall_ms();
  co_await write([&](store::Sql& sql) {
    const Quota used = Ledger(sql).used();
    if (used.games >= kRoomForBattles.games || used.bytes >= kRoomForBattles.bytes) return;
    const Entry entry = entry_of(record);
    add_games(sql, Contributor(), {&entry, 1}, now_ms);
  });
}

Task<Addition> Library::add_one(const Contributor& by,
                                const std::function<Addition(store::Sql&, Ms now_ms)>& add) {
  const Ms now_ms = clock_.wall_ms();
  Addition addition;
  try {
    co_await write([&](store::Sql& sql) { addition = add(sql, now_ms); });
  } catch (const records::RecordError& error) {
    throw Refusal(Code::bad_request, fmt::format("That game can't be saved: {}.", error.what()));
  }
  if (const auto cause = lack_of_room(addition, by))
    throw Refusal(Code::forbidden, fmt::format("That game can't be saved: {}.", *cause), "library_full");
  co_return addition;
}

Task<> Library::set_private(GameId id, std::string user_id, bool is_private) {
  co_await write([&](store::Sql& sql) { set_game_private(sql, id, user_id, is_private); });
}

Task<> Library::rename(GameId id, std::string user_id, std::string title, bool may_publish) {
  try {
    co_await write([&](store::Sql& sql) { rename_game(sql, id, user_id, title, may_publish); });
  } catch (const records::RecordError& error) {
    throw Refusal(Code::bad_request, fmt::format("That game can't take the title: {}.", error.what()));
  }
}

Task<> Library::erase(GameId id, std::string user_id, bool is_admin) {
  const Ms now = clock_.wall_ms();
  co_await write([&](store::Sql& sql) { erase_game(sql, id, user_id, is_admin, now); });
}

Task<std::size_t> Library::clear(Clearance clearance) {
  const Ms now = clock_.wall_ms();
  std::size_t count = 0;
  co_await write([&](store::Sql& sql) { count = clear_games(sql, clearance, now); });
  co_return count;
}

Task<> Library::write(Connection::Job job) {
  co_await writer_.run([&] { writes_.write(job); });
}

Task<records::Record> Library::copy_to_share(GameId id, std::string viewer_id) {
  records::Record record;
  co_await with_game(id, std::move(viewer_id), [&](const ParsedGame& game) {
    record = game.record;
    if (game.summary.hidden_seat) record.set_player(*game.summary.hidden_seat, "");
  });
  co_return record;
}

Task<TreePage> Library::tree(GameId id, std::string viewer_id, std::size_t first_node) {
  TreePage page;
  co_await with_game(id, std::move(viewer_id),
                     [&](const ParsedGame& game) { page = tree_page(game, first_node); });
  co_return page;
}

Task<FilePage> Library::file(GameId id, std::string viewer_id, std::optional<records::Format> format,
                             std::size_t first_byte) {
  FilePage page;
  co_await with_game(id, std::move(viewer_id),
                     [&](ParsedGame& game) { page = file_page(game, format, first_byte); });
  co_return page;
}

Task<> Library::with_game(GameId id, std::string viewer_id, std::function<void(ParsedGame&)> job) {
  const auto filter = words_.filter();
  co_await reader_.run(
      [&] { reads_.read([&](store::Sql& sql) { job(cache_.get(sql, id, viewer_id, filter)); }); });
}

Task<Hits> Library::search(Query query, std::optional<GameId> before, std::size_t limit) {
  Hits hits;
  const auto filter = words_.filter();
  co_await with_current_index([&](const Index& index) {
    hits = index.search(query, before, limit);
    for (Hit& hit : hits.page) hit.summary = as_shown_to(query.viewer_id, std::move(hit.summary), *filter);
  });
  co_return hits;
}

Task<Statistics> Library::statistics(Query query) {
  Statistics statistics;
  co_await with_current_index([&](const Index& index) { statistics = index.statistics(query); });
  co_return statistics;
}

Task<UsageReport> Library::usage() {
  UsageReport report;
  co_await with_current_index([&](const Index& index) { report.usage = index.usage(kMaxListedOwners); });
  co_await database_.read([&](store::Sql& sql) {
    for (const Holding& holding : report.usage.owners)
      report.owners[holding.owner_id] =
          accounts::find_user(sql, holding.owner_id).value_or(User{holding.owner_id});
  });
  co_return report;
}

Task<> Library::with_current_index(std::function<void(const Index&)> job) {
  for (bool current = false; !current;) {
    co_await searcher_.run([&] {
      searches_.read([&](store::Sql& sql) { current = follower_.catch_up(sql); });
      if (current) job(follower_.index());
    });
  }
}

// So that a search has little to catch up on, however much was imported before it.
Task<> Library::follow() {
  try {
    co_await with_current_index([](const Index&) {});
  } catch (const Unavailable& error) {
    spdlog::debug("The library's index is behind: {}", error.what());
  }
  next_follow_.set_in(kSecondMs);
}

Task<> Library::prune() {
  next_prune_.set_in(kPruneEveryMs);
  const Ms now = clock_.wall_ms();
  try {
    for (bool more = true; more;) co_await write([&](store::Sql& sql) { more = prune_tombstones(sql, now); });
  } catch (const Unavailable& error) {
    spdlog::debug("The library's changes were not pruned: {}", error.what());
  }
}

}  // namespace qiguan::library
