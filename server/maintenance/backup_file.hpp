#pragma once

#include <cstdint>
#include <string>

#include "server/base/time.hpp"
#include "server/maintenance/data_folder.hpp"

// A backup is the database's SQLite file, then the live store's, then a label of 256 bytes, padded with
// blanks:
//
//   qiguan-backup LAYOUT MADE_AT DATABASE_BYTES LIVE_BYTES CHECKSUM
//
// The checksum is BLAKE2b-256 of all that stands before it. Every later layout must keep the label's size and
// first two words, by which this version knows to refuse it.

namespace qiguan::maintenance {

// Turns the database file in `copies` into a backup of both, synced to disk.
void pack_backup(const DataFolder& copies, Ms made_at);

// Throws std::runtime_error, with the cause, for what is no backup, damaged or newer.
class BackupFile {
 public:
  explicit BackupFile(Path file);

  Ms made_at() const { return made_at_; }
  // Into a folder that lacks both files.
  void unpack(const DataFolder& folder) const;

 private:
  Path path_;
  File file_;
  Ms made_at_ = 0;
  std::uintmax_t database_bytes_ = 0;
  std::uintmax_t live_bytes_ = 0;
  std::string checksum_;
};

}  // namespace qiguan::maintenance
