#include "server/maintenance/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include <fmt/core.h>

#include "server/store/sqlite.hpp"

namespace qiguan::maintenance {
namespace {

store::Format format_of_file(const Path& file, std::string_view migrations) {
  const std::unique_ptr<store::Sql> sql =
      exists(file) ? store::inspect_sqlite(file) : store::open_sqlite(":memory:");
  try {
    return readable_format(*sql, migrations);
  } catch (const store::ForeignData& error) {
    throw store::ForeignData(file.string() + ": " + error.what());
  }
}

bool has_no_tables(const Path& file) {
  return !exists(file) || file_size(file) == 0 ||
         store::inspect_sqlite(file)->run("SELECT 1 FROM sqlite_master LIMIT 1").empty();
}

// A server writes the first row only once it has made the database's tables.
bool was_in_use(const Path& live) {
  const auto sql = store::inspect_sqlite(live);
  return std::ranges::any_of(store::tables_of(*sql), [&](const std::string& table) {
    return table != "migrations" && !sql->run(fmt::format("SELECT 1 FROM \"{}\" LIMIT 1", table)).empty();
  });
}

}  // namespace

std::vector<Path> DataFolder::store_files() const {
  std::vector<Path> files;
  for (const Path& store : {database(), live()}) {
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
      if (Path file = store.string() + suffix; exists(file)) files.push_back(std::move(file));
    }
  }
  return files;
}

void DataFolder::create_if_missing() const {
  std::error_code error;
  if (create_directories(path, error)) permissions(path, std::filesystem::perms::owner_all);
  if (error) throw std::system_error(error, "can't use the data folder " + path.string());
}

void DataFolder::require_site() const {
  std::error_code error;
  if (exists(database(), error)) return;
  if (error) throw std::system_error(error, "can't use the data folder " + path.string());
  refuse_foreign_data();
  throw std::runtime_error(
      fmt::format("there is no site in {}; --data names the folder that holds qiguan.sqlite", path.string()));
}

void DataFolder::refuse_lost_database() const {
  try {
    if (!has_no_tables(database()) || has_no_tables(live()) || !was_in_use(live())) return;
  } catch (const Unavailable&) {
    return;  // a file that can't be read gives its own cause when it is opened
  }
  throw store::ForeignData(fmt::format(
      "{} is {}, but {} holds a site's data; put the file back or restore a backup, or move {} away to start "
      "a "
      "new site",
      database().string(), exists(database()) ? "empty" : "missing", live().string(), path.string()));
}

void DataFolder::refuse_foreign_data() const {
  if (exists(restore_mark())) {
    throw store::ForeignData(fmt::format(
        "a restore into {} was cut short; run `qiguan restore` again, with --force", path.string()));
  }
  refuse_lost_database();
  for (const auto format_of : {database_format, live_format}) {
    try {
      format_of(*this);
    } catch (const store::ForeignData&) {
      throw;
    } catch (const Unavailable&) {
      // It may be a write that was cut short. Opening the file in earnest mends that, or gives the cause.
    }
  }
}

ScratchFolder DataFolder::make_scratch() const {
  const Path scratch = path / ".qiguan-scratch";
  remove_all(scratch);
  return ScratchFolder(scratch);
}

store::Format database_format(const DataFolder& folder) {
  return format_of_file(folder.database(), "sqlite");
}

store::Format live_format(const DataFolder& folder) {
  return format_of_file(folder.live(), "live");
}

FolderLock::FolderLock(const DataFolder& folder, Use use) : folder_(folder.path, O_RDONLY | O_DIRECTORY) {
  const auto in_use = [&] {
    return std::runtime_error(fmt::format("another qiguan is already using the data folder {}{}",
                                          folder.path.string(), use == Use::alone ? "; stop it first" : ""));
  };
  if (!folder_.try_lock(use == Use::alone ? LOCK_EX : LOCK_SH)) throw in_use();
  if (use != Use::alone) folder.refuse_foreign_data();
  if (use == Use::serve && !one_server_.emplace(folder.path / "lock", O_WRONLY | O_CREAT).try_lock(LOCK_EX))
    throw in_use();
}

}  // namespace qiguan::maintenance
