#pragma once

#include <sys/mman.h>

#include <cerrno>
#include <cstddef>
#include <memory>
#include <span>
#include <system_error>

namespace qiguan {

// Items that this process has in common with those it forks afterwards. They are never freed.
template <class Item>
std::span<Item> make_shared_with_children(std::size_t count) {
  void* memory =
      mmap(nullptr, count * sizeof(Item), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "can't share memory");
  std::uninitialized_value_construct_n(static_cast<Item*>(memory), count);
  return {static_cast<Item*>(memory), count};
}

}  // namespace qiguan
