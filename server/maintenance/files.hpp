#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

// Failures are thrown as std::system_error, which names the file.

namespace qiguan::maintenance {

using Path = std::filesystem::path;

// An open file or folder.
class File {
 public:
  // `flags` are those of open(2). A new file is for its owner alone.
  File(Path path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  // 0 at the end.
  std::size_t read(std::span<char> buffer) const;
  void write(std::string_view bytes) const;
  void seek(std::uintmax_t offset) const;
  void sync() const;
  // LOCK_SH or LOCK_EX. The kernel lets go of it however the process ends.
  bool try_lock(int kind) const;

 private:
  [[noreturn]] void fail(const char* action) const;

  Path path_;
  int descriptor_;
};

void sync_to_disk(const Path& file_or_folder);
// False if there is a `to` already.
bool rename_unless_taken(const Path& from, const Path& to);
void make_private_folder(const Path& folder);

// A new private folder, which is removed with all that it then holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(Path folder);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace qiguan::maintenance
