#include "server/maintenance/backup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include <fmt/chrono.h>

#include "server/base/random.hpp"
#include "server/maintenance/backup_file.hpp"
#include "server/store/sqlite.hpp"

namespace qiguan::maintenance {
namespace {

std::tm in_utc(Ms at) {
  return fmt::gmtime(static_cast<std::time_t>(at / kSecondMs));
}

// The live store's snapshot is taken while the database has no commit, so that together they are what a
// crash at that instant would have left.
void take_snapshots(const DataFolder& site, store::Sql& database, store::Sql* live) {
  constexpr int kTries = 1000;
  const auto watch = store::read_sqlite(site.database());
  const auto commits_seen = [&] { return watch->run("PRAGMA data_version").at(0).number(); };
  const auto run_on_both = [&](const std::string& statement) {
    database.run_plain(statement);
    if (live) live->run_plain(statement);
  };
  for (int tries = 0; tries < kTries; ++tries) {
    const std::int64_t before = commits_seen();
    run_on_both("BEGIN; SELECT COUNT(*) FROM sqlite_master");
    if (commits_seen() == before) return;
    run_on_both("ROLLBACK");
  }
  throw Unavailable("the database never stood still for an instant; try again");
}

void copy_stores(const DataFolder& site, const DataFolder& copies) {
  const auto database = store::read_sqlite(site.database());
  // A folder that was never served has only the database.
  const auto live = exists(site.live()) ? store::read_sqlite(site.live()) : nullptr;
  take_snapshots(site, *database, live.get());
  if (live) {
    live->copy_to(copies.live());
    live->run_plain("ROLLBACK");  // its log grows for as long as the snapshot is held
  } else {
    const File empty(copies.live(), O_WRONLY | O_CREAT);
  }
  database->copy_to(copies.database());
}

// `origin` is what the operator knows these copies as.
void require_sound(const DataFolder& copies, const Path& origin) {
  try {
    for (const auto& [file, migrations] : {std::pair(copies.database(), "sqlite"), {copies.live(), "live"}}) {
      readable_format(*store::inspect_sqlite(file), migrations);
      store::require_undamaged(file);
    }
  } catch (const Unavailable& error) {
    throw std::runtime_error(fmt::format("{} can't be used: {}", origin.string(), error.what()));
  }
}

std::runtime_error name_is_taken(const Path& file) {
  return std::runtime_error(file.string() + " exists already; --force replaces it");
}

void require_replaceable(const DataFolder& site, const Path& file, bool replace) {
  if (!exists(symlink_status(file))) return;
  if (!is_regular_file(symlink_status(file)))
    throw std::runtime_error(file.string() + " is not a plain file; name the file to make");
  for (const Path& own : site.store_files()) {
    if (equivalent(own, file)) throw std::runtime_error(file.string() + " is part of the site itself");
  }
  if (!replace) throw name_is_taken(file);
}

// Clients may have seen later events than the backup has. In a new generation, its rooms' seq jumps.
void end_generation(const DataFolder& copies) {
  if (live_format(copies).stored > 0) store::open_sqlite(copies.live())->run_plain("DELETE FROM generation");
}

// Root may well restore for a service that runs as another user.
void give_to_owner_of(const Path& folder, const Path& file) {
  struct stat owner {};
  if (geteuid() == 0 &&
      (stat(folder.c_str(), &owner) != 0 || chown(file.c_str(), owner.st_uid, owner.st_gid) != 0))
    throw std::system_error(errno, std::generic_category(), "can't set the owner of " + file.string());
}

Path set_aside(const DataFolder& site, Ms now_ms) {
  Path aside = site.path / fmt::format("replaced-{:%Y%m%d-%H%M%S}-{}", in_utc(now_ms), random_word(4));
  make_private_folder(aside);
  give_to_owner_of(site.path, aside);
  for (const Path& file : site.store_files()) rename(file, aside / file.filename());
  sync_to_disk(aside);
  return aside;
}

}  // namespace

void back_up(const DataFolder& site, const Path& file, bool replace, Ms now_ms, std::ostream& out) {
  site.require_site();
  const FolderLock lock(site, FolderLock::Use::beside_server);
  require_replaceable(site, file, replace);

  const ScratchFolder scratch(file.string() + ".partial-" + random_word(6));
  const DataFolder copies{scratch.path()};
  copy_stores(site, copies);
  require_sound(copies, site.path);
  pack_backup(copies, now_ms);
  const Path packed = copies.database();
  const std::uintmax_t bytes = file_size(packed);
  permissions(packed, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  if (replace) {
    rename(packed, file);
  } else if (!rename_unless_taken(packed, file)) {
    throw name_is_taken(file);
  }
  sync_to_disk(absolute(file).parent_path());
  out << fmt::format("Saved {} in {} ({:.1f} MB).\n", site.path.string(), file.string(), bytes / 1e6);
}

void restore(const DataFolder& site, const Path& file, bool replace, Ms now_ms, std::ostream& out) {
  const BackupFile backup(file);
  site.create_if_missing();
  const FolderLock lock(site, FolderLock::Use::alone);
  const bool has_site = !site.store_files().empty();
  if (has_site && !replace) {
    throw std::runtime_error(site.path.string() +
                             " holds a site already; --force sets that aside and restores in its place");
  }

  const ScratchFolder scratch = site.make_scratch();
  const DataFolder copies{scratch.path()};
  backup.unpack(copies);
  require_sound(copies, file);
  end_generation(copies);
  for (const Path& copy : copies.store_files()) give_to_owner_of(site.path, copy);

  File(site.restore_mark(), O_WRONLY | O_CREAT).sync();
  sync_to_disk(site.path);
  if (has_site) out << "The site that was there is now in " + set_aside(site, now_ms).string() + ".\n";
  for (const Path& copy : copies.store_files()) rename(copy, site.path / copy.filename());
  sync_to_disk(site.path);
  remove(site.restore_mark());
  sync_to_disk(site.path);
  out << fmt::format("Restored {} as of {:%Y-%m-%d %H:%M:%S} UTC.\n", site.path.string(),
                     in_utc(backup.made_at()));
}

}  // namespace qiguan::maintenance
