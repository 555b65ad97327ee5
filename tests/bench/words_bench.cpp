// Times the word filter with lists of growing length. Build it with `--target words_bench`.

#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

#include "common/text/utf8.hpp"
#include "server/words/filter.hpp"

namespace {

constexpr int kMessageCount = 5000;
constexpr int kMessageCharacters = 200;

std::string random_text(std::mt19937& random, bool chinese, std::size_t length) {
  std::string text;
  while (length-- > 0) {
    qiguan::text::append_character(text, chinese ? U'一' + random() % 3000 : U'a' + random() % 26);
  }
  return text;
}

template <class Job>
double milliseconds_of(Job job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main() {
  std::mt19937 random(1);
  std::vector<std::string> messages(kMessageCount);
  for (std::string& message : messages) {
    for (int written = 0; written < kMessageCharacters; written += 10) {
      message += random_text(random, random() % 4 != 0, 9) + ' ';
    }
  }
  for (const int words : {50, 50'000, 500'000}) {
    std::string list;
    for (int word = 0; word < words; ++word) {
      const bool chinese = word % 4 != 0;
      list += random_text(random, chinese, (chinese ? 2 : 4) + random() % 5) + '\n';
    }
    qiguan::words::Filter filter("");
    const double build_ms = milliseconds_of([&] { filter = qiguan::words::Filter(list); });
    int starred = 0;
    const double mask_ms = milliseconds_of([&] {
      for (const std::string& message : messages) starred += filter.mask(message) == message ? 0 : 1;
    });
    std::printf("%6d words: built in %6.1f ms; %5.1f us a message of %d characters (%d of %d starred)\n",
                words, build_ms, 1000 * mask_ms / kMessageCount, kMessageCharacters, starred, kMessageCount);
  }
}
