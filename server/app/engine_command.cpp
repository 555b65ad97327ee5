#include "server/app/engine_command.hpp"

#include <iostream>

#include "server/app/engine_gomocup.hpp"
#include "server/app/engine_uci.hpp"

namespace qiguan::app {

int run_engine(const std::string& game) {
  // A tied input would flush the output from the reading thread while the search writes.
  std::cin.tie(nullptr);
  if (game == "xiangqi") {
    speak_uci(std::cin, std::cout);
  } else if (game == "gomoku") {
    speak_gomocup(std::cin, std::cout);
  } else {
    std::cerr << "qiguan: the engine plays xiangqi or gomoku, not '" << game << "'\n";
    return 2;
  }
  return 0;
}

}  // namespace qiguan::app
