#pragma once

#include <iosfwd>

namespace qiguan::engine {

// Plays xiangqi over UCI, or over UCCI once it has been sent `ucci`.
void speak_uci(std::istream& in, std::ostream& out);

}  // namespace qiguan::engine
