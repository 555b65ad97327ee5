#include "common/records/read_ahead.hpp"

#include <utility>

namespace qiguan::records {

std::string take(text::ByteSource& source, std::size_t size) {
  std::string bytes(size, '\0');
  std::size_t held = 0;
  while (held < size) {
    const std::size_t count = source({bytes.data() + held, size - held});
    if (count == 0) {
      source = text::source_of({});
      break;
    }
    held += count;
  }
  bytes.resize(held);
  return bytes;
}

std::string peek(text::ByteSource& source, std::size_t size) {
  std::string head = take(source, size);
  source = [unread = head, rest = std::move(source)](std::span<char> buffer) mutable {
    if (unread.empty()) return rest(buffer);
    const std::size_t count = unread.copy(buffer.data(), buffer.size());
    unread.erase(0, count);
    return count;
  };
  return head;
}

}  // namespace qiguan::records
