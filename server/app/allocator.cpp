#include <mimalloc.h>

namespace {

// By default mimalloc gives free pages back to the system within milliseconds, so each batch for the archive
// would fault its memory in anew. A value in the environment still wins.
[[gnu::constructor]] void keep_free_pages_a_while() {
  constexpr long kDelayMs = 5000;
#if MI_MALLOC_VERSION >= 212
  mi_option_set_default(mi_option_purge_delay, kDelayMs);
#else
  mi_option_set_default(mi_option_decommit_delay, kDelayMs);
#endif
}

}  // namespace
