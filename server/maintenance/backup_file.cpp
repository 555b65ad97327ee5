#include "server/maintenance/backup_file.hpp"

#include <fcntl.h>

#include <array>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <sodium.h>

namespace qiguan::maintenance {
namespace {

constexpr std::string_view kBackupWord = "qiguan-backup";
constexpr int kBackupLayout = 1;
constexpr std::size_t kLabelBytes = 256;

class Checksum {
 public:
  Checksum() { crypto_generichash_init(&state_, nullptr, 0, crypto_generichash_BYTES); }

  void add(std::string_view bytes) {
    crypto_generichash_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  }

  // Adds the next `count` bytes of a file, or as many as it has, and writes them to `copy` if there is one.
  void add(const File& file, std::uintmax_t count, const File* copy) {
    std::vector<char> buffer(std::size_t{1} << 20);
    while (const std::size_t got =
               file.read({buffer.data(), std::min<std::uintmax_t>(count, buffer.size())})) {
      add({buffer.data(), got});
      if (copy) copy->write({buffer.data(), got});
      count -= got;
    }
  }

  std::string finish() {
    std::array<unsigned char, crypto_generichash_BYTES> digest{};
    crypto_generichash_final(&state_, digest.data(), digest.size());
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  crypto_generichash_state state_{};
};

std::string label_start(Ms made_at, std::uintmax_t database_bytes, std::uintmax_t live_bytes) {
  return fmt::format("{} {} {} {} {} ", kBackupWord, kBackupLayout, made_at, database_bytes, live_bytes);
}

}  // namespace

void pack_backup(const DataFolder& copies, Ms made_at) {
  const File backup(copies.database(), O_RDWR | O_APPEND);
  const std::uintmax_t database_bytes = file_size(copies.database());
  const std::uintmax_t live_bytes = file_size(copies.live());
  const std::string start = label_start(made_at, database_bytes, live_bytes);
  Checksum checksum;
  checksum.add(backup, database_bytes, nullptr);
  checksum.add(File(copies.live(), O_RDONLY), live_bytes, &backup);
  checksum.add(start);
  backup.write(fmt::format("{:<{}}\n", start + checksum.finish(), kLabelBytes - 1));
  backup.sync();
}

BackupFile::BackupFile(Path file) : path_(std::move(file)), file_(path_, O_RDONLY | O_NONBLOCK) {
  const auto refuse = [&](const char* cause) { throw std::runtime_error(path_.string() + cause); };
  if (!is_regular_file(path_)) refuse(" is not a file");
  const std::uintmax_t size = file_size(path_);
  std::string label(kLabelBytes, '\0');
  file_.seek(size - std::min<std::uintmax_t>(size, kLabelBytes));
  file_.read(label);

  std::istringstream fields(label);
  std::string word;
  int layout = 0;
  if (!(fields >> word >> layout) || word != kBackupWord)
    refuse(" is no backup of qiguan, or it was cut short or is still compressed");
  if (layout > kBackupLayout) refuse(" is a backup from a newer qiguan");
  fields >> made_at_ >> database_bytes_ >> live_bytes_ >> checksum_;
  if (!fields || database_bytes_ + live_bytes_ + kLabelBytes != size)
    refuse(" is damaged: its size is wrong");
}

void BackupFile::unpack(const DataFolder& folder) const {
  Checksum checksum;
  file_.seek(0);
  for (const auto& [path, bytes] :
       {std::pair(folder.database(), database_bytes_), {folder.live(), live_bytes_}}) {
    const File copy(path, O_WRONLY | O_CREAT | O_EXCL);
    checksum.add(file_, bytes, &copy);
    copy.sync();
  }
  checksum.add(label_start(made_at_, database_bytes_, live_bytes_));
  if (checksum.finish() != checksum_)
    throw std::runtime_error(path_.string() + " is damaged: its checksum is wrong");
}

}  // namespace qiguan::maintenance
