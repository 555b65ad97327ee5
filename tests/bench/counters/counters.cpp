// Preloaded into a server, this counts its heap allocations and its system calls for sockets and timers. The
// counts are 64-bit numbers in the file that CALL_COUNTS_FILE names, where harness/counters.js reads them.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace {

// In the order of harness/counters.js.
enum class Count : std::uint8_t { allocations, bytes, reads, empty_reads, sends, waits, others, end };
using Counts = std::array<std::atomic<std::uint64_t>, static_cast<std::size_t>(Count::end)>;

Counts* map_counts() noexcept {
  const char* path = std::getenv("CALL_COUNTS_FILE");
  const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
  void* memory = mmap(nullptr, sizeof(Counts), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return memory == MAP_FAILED ? nullptr : static_cast<Counts*>(memory);
}

Counts* const counts = map_counts();  // null while the libraries before this one start

void add(Count count, std::uint64_t amount = 1) {
  if (counts) (*counts)[static_cast<std::size_t>(count)] += amount;
}

void note_allocation(std::size_t bytes) {
  add(Count::allocations);
  add(Count::bytes, bytes);
}

// Every function that is counted takes and gives only words, so one type fits them all.
using Word = std::uintptr_t;
using Function = Word (*)(Word, Word, Word, Word, Word, Word);

void note_read(Word result) {
  add(static_cast<std::intptr_t>(result) < 0 && errno == EAGAIN ? Count::empty_reads : Count::reads);
}

}  // namespace

// Takes the place of the function with that symbol, calls it, and then does `note`.
#define COUNTED(symbol, note)                                                         \
  Word counted_##symbol(Word a, Word b, Word c, Word d, Word e, Word f) asm(#symbol); \
  Word counted_##symbol(Word a, Word b, Word c, Word d, Word e, Word f) {             \
    static const auto next = reinterpret_cast<Function>(dlsym(RTLD_NEXT, #symbol));   \
    const Word result = next(a, b, c, d, e, f);                                       \
    note;                                                                             \
    return result;                                                                    \
  }

// mimalloc's operator new and new[] do not go through malloc.
COUNTED(_Znwm, note_allocation(a))
COUNTED(_Znam, note_allocation(a))
COUNTED(malloc, note_allocation(a))
COUNTED(calloc, note_allocation(a* b))
COUNTED(realloc, note_allocation(b))
COUNTED(aligned_alloc, note_allocation(b))

COUNTED(recv, note_read(result))
COUNTED(recvmsg, note_read(result))
COUNTED(send, add(Count::sends))
COUNTED(sendmsg, add(Count::sends))
COUNTED(epoll_wait, add(Count::waits))
COUNTED(poll, add(Count::waits))
COUNTED(epoll_ctl, add(Count::others))
COUNTED(timerfd_settime, add(Count::others))
COUNTED(read, add(Count::others))
COUNTED(write, add(Count::others))
