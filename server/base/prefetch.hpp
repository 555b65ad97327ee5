#pragma once

#include <cstddef>

namespace qiguan {

// Between two moves of a battle, the others push all that it needs out of the processor's caches. Asked for
// together and early, that memory arrives in the time that one miss would take. This changes nothing but
// speed, and any address may be given.
inline void prefetch(const void* start, std::size_t bytes = 1) {
  constexpr std::size_t kCacheLine = 64;
  if (!start) return;  // as of an empty vector, and nothing may be added to it
  for (std::size_t offset = 0; offset < bytes; offset += kCacheLine)
    __builtin_prefetch(static_cast<const char*>(start) + offset);
  asm volatile("");  // or g++ drops the calls of a function that does nothing else
}

}  // namespace qiguan
