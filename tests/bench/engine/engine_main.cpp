// `qiguan engine` without the rest of the program.

#include "server/engine/command.hpp"

int main(int argc, char** argv) {
  return qiguan::engine::run(argc > 1 ? argv[1] : "xiangqi");
}
