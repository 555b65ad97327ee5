// `qiguan engine` without the rest of the program.

#include "server/app/engine_command.hpp"

int main(int argc, char** argv) {
  return qiguan::app::run_engine(argc > 1 ? argv[1] : "xiangqi");
}
