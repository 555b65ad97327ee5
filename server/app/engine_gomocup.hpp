#pragma once

#include <iosfwd>

namespace qiguan::app {

// Plays gomoku on a board of 15 by 15 over the Gomocup protocol.
void speak_gomocup(std::istream& in, std::ostream& out);

}  // namespace qiguan::app
