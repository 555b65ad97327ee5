#pragma once

#include <iosfwd>

namespace qiguan::engine {

// Plays gomoku on a board of 15 by 15 over the Gomocup protocol.
void speak_gomocup(std::istream& in, std::ostream& out);

}  // namespace qiguan::engine
