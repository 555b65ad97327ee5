#pragma once

#include <string>

namespace qiguan::engine {

// `qiguan engine`: plays "xiangqi" over UCI and UCCI, or "gomoku" over the Gomocup protocol, on standard
// input and output, until told to quit or the input ends. Gives the exit status.
int run(const std::string& game);

}  // namespace qiguan::engine
