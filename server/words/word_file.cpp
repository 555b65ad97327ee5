#include "server/words/word_file.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <system_error>

#include "common/text/decoder.hpp"

namespace qiguan::words {
namespace {

std::string bytes_of_file(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw std::system_error(errno, std::generic_category());
  if (!S_ISREG(status.st_mode)) throw std::runtime_error("it is not a file");
  if (static_cast<std::size_t>(status.st_size) > kMaxFileMebibytes << 20) {
    throw std::runtime_error("it is larger than " + std::to_string(kMaxFileMebibytes) + " MiB");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category());
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

std::string version_of_file(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "absent";
  return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_size) + ' ' +
         std::to_string(status.st_ctim.tv_sec) + ' ' + std::to_string(status.st_ctim.tv_nsec);
}

Filter read_word_file(const std::string& path) {
  try {
    return Filter(text::to_utf8(bytes_of_file(path)));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("The word list " + path + " can't be used: " + error.what() + ".");
  }
}

}  // namespace qiguan::words
