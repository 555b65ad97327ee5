#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/maintenance/files.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::maintenance {

// Where the files of an embedded site lie. Failures throw, with the cause.
struct DataFolder {
  Path path;

  Path database() const { return path / "qiguan.sqlite"; }
  Path live() const { return path / "live.sqlite"; }
  // There while a restore exchanges the two files, which then do not belong together.
  Path restore_mark() const { return path / "unfinished-restore"; }
  // Those two with SQLite's logs, as far as they exist.
  std::vector<Path> store_files() const;

  void create_if_missing() const;
  void require_site() const;
  // These throw store::ForeignData, and touch nothing. For a missing or empty database beside a live store
  // that was in use:
  void refuse_lost_database() const;
  // For that, a newer format or an unfinished restore.
  void refuse_foreign_data() const;
  // For whoever has the folder alone. It replaces one that a killed command has left.
  ScratchFolder make_scratch() const;
};

// These touch nothing. A missing file has format 0.
store::Format database_format(const DataFolder& folder);
store::Format live_format(const DataFolder& folder);

// Keeps out other processes that would be in the way, or throws if there is one.
class FolderLock {
 public:
  enum class Use : std::uint8_t { serve, beside_server, alone };

  // Except for `alone`, which may be there to replace it, foreign data is refused.
  FolderLock(const DataFolder& folder, Use use);

 private:
  File folder_;
  std::optional<File> one_server_;
};

}  // namespace qiguan::maintenance
