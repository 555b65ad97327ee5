#pragma once

#include <string>

namespace qiguan::app {

// `qiguan engine`: plays "xiangqi" over UCI and UCCI, or "gomoku" over the Gomocup protocol, on standard
// input and output, until told to quit or the input ends. Gives the exit status.
int run_engine(const std::string& game);

}  // namespace qiguan::app
