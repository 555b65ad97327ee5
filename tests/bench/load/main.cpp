// The load generator. Its argument and each line of its input is a JSON object, and it answers each line with
// one. tests/bench/harness/generator.js drives it. Anything wrong that a server says ends it with status 1.
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <string>

#include "tests/bench/load/commands.hpp"

namespace qiguan::load {
namespace {

// Standard input, read while the connections are kept alive.
class Input final : public Source {
 public:
  explicit Input(Loop& loop) : loop_(loop) { loop.add(STDIN_FILENO, *this); }

  // Empty at the end.
  std::string next_line() {
    while (!ended_ && text_.find('\n') == std::string::npos) loop_.turn();
    std::string line = text_.substr(0, text_.find('\n'));
    text_.erase(0, line.size() + 1);
    return line;
  }

 private:
  void on_ready(std::uint32_t /*events*/) override {
    std::array<char, 1024> buffer{};
    const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
    ended_ = size <= 0;
    if (ended_) {
      close(STDIN_FILENO);
    } else {
      text_.append(buffer.data(), size);
    }
  }

  Loop& loop_;
  std::string text_;
  bool ended_ = false;
};

void allow_all_descriptors() {
  rlimit limit{};
  checked(getrlimit(RLIMIT_NOFILE, &limit), "getrlimit");
  limit.rlim_cur = limit.rlim_max;
  checked(setrlimit(RLIMIT_NOFILE, &limit), "setrlimit");
}

void obey(const Message& settings) {
  allow_all_descriptors();
  Commands commands(settings);
  Input input(commands.loop());
  for (std::string line; !(line = input.next_line()).empty();) {
    std::printf("{%s}\n", commands.run(Message(line)).c_str());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace qiguan::load

int main(int argc, char** argv) {
  try {
    qiguan::load::obey(qiguan::load::Message(argc == 2 ? argv[1] : ""));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "qiguan_load: %s\n", error.what());
    return 1;
  }
}
