#include "server/maintenance/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include <fmt/core.h>

namespace qiguan::maintenance {
namespace {

[[noreturn]] void throw_errno(const char* action, const Path& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), fmt::format("can't {} {}", action, path.string()));
}

}  // namespace

File::File(Path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (descriptor_ < 0) fail("open");
}

File::~File() {
  close(descriptor_);
}

std::size_t File::read(std::span<char> buffer) const {
  const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
  if (count < 0) fail("read");
  return static_cast<std::size_t>(count);
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) fail("write");
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void File::seek(std::uintmax_t offset) const {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail("seek in");
}

void File::sync() const {
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");  // some file systems can't sync a folder
}

bool File::try_lock(int kind) const {
  if (flock(descriptor_, kind | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) fail("lock");
  return false;
}

void File::fail(const char* action) const {
  throw_errno(action, path_);
}

void sync_to_disk(const Path& file_or_folder) {
  File(file_or_folder, O_RDONLY).sync();
}

bool rename_unless_taken(const Path& from, const Path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno == EEXIST) return false;
  if (errno != EINVAL) throw_errno("make", to);
  // Network file systems lack that flag.
  if (exists(symlink_status(to))) return false;
  rename(from, to);
  return true;
}

void make_private_folder(const Path& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) != 0) throw_errno("make", folder);
}

ScratchFolder::ScratchFolder(Path folder) : path_(std::move(folder)) {
  make_private_folder(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace qiguan::maintenance
