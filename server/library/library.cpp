#include "server/library/library.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "common/records/record_error.hpp"
#include "server/library/masking.hpp"
#include "server/library/openings.hpp"

namespace qiguan::library {

Library::Library(Loop& loop, Clock& clock, store::Database& database, store::Database::Opener open,
                 const words::WordList& words, std::size_t max_uploads)
    : loop_(loop),
      clock_(clock),
      database_(database),
      words_(words),
      uploads_(clock, max_uploads),
      next_follow_(clock, [this] { spawn(loop_, follow()); }),
      writes_(open),
      reads_(std::move(open)),
      writer_(loop, "the library's writer"),
      searcher_(loop, "the library's searcher") {}

Task<> Library::start() {
  const Ms now_ms = clock_.wall_ms();
  co_await write([&](store::Sql& sql) {
    if (claim_seeding(sql)) add_games(sql, Contributor(), standard_openings(), now_ms);
  });
  next_follow_.set_in(0);
}

Task<ImportReport> Library::import_file(Contributor by, std::string_view bytes) {
  check_not_importing(by.user_id);
  importing_.insert(by.user_id);
  ImportReport report;
  const auto keep = [](auto& list, auto item) {
    if (list.size() < kMaxReported) list.push_back(std::move(item));
  };
  Importer importer(writes_, by, clock_.wall_ms(),
                    {.failed = [&](Failure failure) { keep(report.failures, std::move(failure)); },
                     .stored = [&](GameId id) { keep(report.ids, id); }});
  importer.open("", text::source_of(bytes));
  // Not a guard's destructor: at shutdown a task is destroyed after the library.
  try {
    co_await run_import(importer);
  } catch (...) {
    importing_.erase(by.user_id);
    throw;
  }
  importing_.erase(by.user_id);
  report.totals = importer.totals();
  std::ranges::stable_sort(report.failures, {}, &Failure::game);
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

Task<Addition> Library::add(Contributor by, records::Record record) {
  const Ms now_ms = clock_.wall_ms();
  Addition addition;
  try {
    co_await write([&](store::Sql& sql) {
      const Entry entry = entry_of(record);
      addition = add_games(sql, by, {&entry, 1}, now_ms).front();
    });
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

Task<> Library::erase(GameId id, std::string user_id, bool is_admin) {
  const Ms now = clock_.wall_ms();
  co_await write([&](store::Sql& sql) { erase_game(sql, id, user_id, is_admin, now); });
}

Task<> Library::write(Connection::Job job) {
  co_await writer_.run([&] { writes_.write(job); });
}

Task<TreePage> Library::tree(GameId id, std::string viewer_id, std::size_t first_node) {
  const StoredGame game =
      co_await database_.read([&](store::Sql& sql) { return load_game(sql, id, viewer_id); });
  const auto filter = words_.filter();
  co_return co_await searcher_.run(
      [&] { return tree_page(as_shown_to(viewer_id, game, *filter), first_node); });
}

Task<FilePage> Library::file(GameId id, std::string viewer_id, std::optional<records::Format> format,
                             std::size_t first_byte) {
  const StoredGame game =
      co_await database_.read([&](store::Sql& sql) { return load_game(sql, id, viewer_id); });
  const auto filter = words_.filter();
  co_return co_await searcher_.run(
      [&] { return file_page(as_shown_to(viewer_id, game, *filter), format, first_byte); });
}

Task<Hits> Library::search(Query query, std::optional<GameId> before, std::size_t limit) {
  Hits hits;
  const auto filter = words_.filter();
  co_await with_current_index([&] {
    hits = index_.search(query, before, limit);
    for (Hit& hit : hits.page) hit.summary = as_shown_to(query.viewer_id, std::move(hit.summary), *filter);
  });
  co_return hits;
}

Task<Statistics> Library::statistics(Query query) {
  Statistics statistics;
  co_await with_current_index([&] { statistics = index_.statistics(query); });
  co_return statistics;
}

Task<> Library::with_current_index(std::function<void()> job) {
  for (bool current = false; !current;) {
    co_await searcher_.run([&] {
      current = catch_up();
      if (current) job();
    });
  }
}

// Takes in some of the changes that the index lacks. True if they were the last.
bool Library::catch_up() {
  constexpr std::int64_t kChangesAStep = 500;
  std::vector<Change> changes;
  reads_.read([&](store::Sql& sql) { changes = changes_after(sql, revision_, kChangesAStep); });
  for (Change& change : changes) {
    change.outline ? index_.put(std::move(*change.outline)) : index_.erase(change.id);
    revision_ = change.revision;
  }
  return std::ssize(changes) < kChangesAStep;
}

// So that a search has little to catch up on, however much was imported before it.
Task<> Library::follow() {
  try {
    co_await with_current_index([] {});
  } catch (const Unavailable& error) {
    spdlog::debug("The library's index is behind: {}", error.what());
  }
  next_follow_.set_in(kSecondMs);
}

}  // namespace qiguan::library
