#include <unistd.h>

#include <cerrno>
#include <cstring>

#include <fmt/core.h>

#include "server/maintenance/checks.hpp"
#include "server/store/sqlite.hpp"

namespace qiguan::maintenance {
namespace {

constexpr std::uintmax_t kLittleDiskBytes = 500'000'000;

void require_access(const Path& path, int kinds) {
  if (access(path.c_str(), kinds) != 0)
    throw std::runtime_error(
        fmt::format("this user can't write to {}: {}", path.string(), std::strerror(errno)));
}

// Says whether it exists.
bool check_folder_itself(const DataFolder& folder, Findings& findings) {
  const Path whole = absolute(folder.path);
  Path nearest = whole;
  for (std::error_code unknown; !exists(nearest, unknown);) nearest = nearest.parent_path();
  if (!is_directory(nearest)) throw std::runtime_error(nearest.string() + " is not a folder");
  require_access(nearest, W_OK | X_OK);

  const std::uintmax_t free_bytes = space(nearest).available;
  if (free_bytes < kLittleDiskBytes)
    findings.warn(fmt::format("only {} MB of disk are free, and battles pause when it is full",
                              free_bytes / 1'000'000));
  if (nearest != whole) {
    findings.ok(whole.string() + " does not exist, and is made at the first start");
    return false;
  }
  using std::filesystem::perms;
  if ((status(whole).permissions() & perms::others_exec) != perms::none)
    findings.warn(fmt::format("every user of this machine can enter {}; use chmod o-rwx", whole.string()));
  if (exists(folder.restore_mark())) folder.refuse_foreign_data();
  for (const Path& file : folder.store_files()) require_access(file, R_OK | W_OK);
  findings.ok(fmt::format("{} can be written, with {:.1f} GB free", whole.string(), free_bytes / 1e9));
  return true;
}

void check_sqlite_file(const Path& file, store::Format format, Findings& findings) {
  if (exists(file)) store::require_undamaged(file);
  findings.ok(file.string() + ' ' + describe(format));
}

}  // namespace

void check_data_folder(const DataFolder& folder, Findings& findings) {
  bool is_there = false;
  findings.about("data", [&] { is_there = check_folder_itself(folder, findings); });
  if (!is_there) return;
  findings.about("database", [&] {
    folder.refuse_lost_database();
    check_sqlite_file(folder.database(), database_format(folder), findings);
  });
  findings.about("live store", [&] { check_sqlite_file(folder.live(), live_format(folder), findings); });
}

}  // namespace qiguan::maintenance
