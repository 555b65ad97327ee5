#include "server/engine/command.hpp"

#include <iostream>

#include "server/engine/gomocup.hpp"
#include "server/engine/uci.hpp"

namespace qiguan::engine {

int run(const std::string& game) {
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

}  // namespace qiguan::engine
