#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include <sodium.h>

#include "server/app/command_line.hpp"

int main(int argc, char** argv) {
  int status = EXIT_FAILURE;
  try {
    if (sodium_init() < 0) throw std::runtime_error("the system gives no random numbers");
    status = qiguan::app::run_command_line(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "qiguan: " << error.what() << '\n';
  }
  std::cout.flush();
  std::quick_exit(status);  // see run_serve
}
