#include "server/maintenance/move.hpp"

#include <stdexcept>

#include <fmt/core.h>

#include "server/maintenance/live_copy.hpp"
#include "server/maintenance/move_target.hpp"
#include "server/maintenance/table_copy.hpp"

namespace qiguan::maintenance {
namespace {

// The site's own file, or else a migrated copy, so that an older version can still serve the site.
Path up_to_date_database(const DataFolder& site, const DataFolder& copies) {
  store::require_undamaged(site.database());
  if (!database_format(site).is_outdated()) return site.database();
  store::inspect_sqlite(site.database())->copy_to(copies.database());
  migrate(*store::open_sqlite(copies.database()));
  return copies.database();
}

void move_tables(store::SqliteFile& source, store::Sql& target, std::ostream& out) {
  for (const std::string& table : tables_of(source)) {
    if (table == "migrations") continue;  // MySQL has had its own
    try {
      TableCopy copy(source, target, table);
      const std::int64_t rows = copy.write();
      copy.verify();
      out << fmt::format("{:>10} {}\n", rows, table) << std::flush;
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("the table {} did not arrive: {}", table, error.what()));
    }
  }
}

}  // namespace

void move_site(const DataFolder& site, const store::Address& redis, const store::Address& mysql,
               std::ostream& out) {
  site.require_site();
  const FolderLock lock(site, FolderLock::Use::alone);
  site.refuse_foreign_data();
  const ScratchFolder scratch = site.make_scratch();
  const DataFolder copies{scratch.path()};
  if (exists(site.live())) store::inspect_sqlite(site.live())->copy_to(copies.live());
  prepare_live_copy(copies.live());
  const auto source = store::inspect_sqlite(up_to_date_database(site, copies));

  MoveTarget target(redis, mysql, tables_of(*source));
  const LiveCounts live = copy_live_store(copies.live(), redis);
  out << fmt::format("{:>10} open rooms\n{:>10} ended battles in the backlog\n", live.rooms, live.backlog)
      << std::flush;
  move_tables(*source, target.database(), out);
  target.finish();
  out << fmt::format("Moved and verified. Serve with --redis and --mysql from now on; {} is as it was.\n",
                     site.path.string());
}

}  // namespace qiguan::maintenance
