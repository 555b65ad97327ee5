#include "server/engine/console.hpp"

#include <algorithm>
#include <charconv>
#include <istream>
#include <ostream>
#include <stdexcept>

#include "common/game/text.hpp"

namespace qiguan::engine {

std::optional<std::string> Console::read_line() {
  if (in_.peek() == std::istream::traits_type::eof()) return std::nullopt;
  std::string line;
  for (char next = 0; in_.get(next) && next != '\n';) {
    if (line.size() <= kLongestLine) line += next;
  }
  if (line.size() > kLongestLine) {
    throw std::invalid_argument("A line may have at most " + std::to_string(kLongestLine) + " bytes.");
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  return line;
}

void Console::say(std::string_view line) {
  const std::scoped_lock lock(writing_);
  out_ << line << std::endl;
}

std::string take_keyword(std::string_view& text) {
  std::string word(game::take_field(text));
  std::ranges::transform(word, word.begin(), game::to_lower);
  return word;
}

std::int64_t number_within(std::string_view word, std::int64_t least, std::int64_t most,
                           std::string_view what) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc() && end == word.data() + word.size() && number >= least && number <= most)
    return number;
  throw std::invalid_argument(std::string(what) + " needs a whole number from " + std::to_string(least) +
                              " to " + std::to_string(most) + ", not " + quoted_input(word) + ".");
}

std::string quoted_input(std::string_view text) {
  constexpr std::size_t kLongestQuote = 32;
  std::string shown(text.substr(0, kLongestQuote));
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return '\'' + shown + (text.size() > kLongestQuote ? "...'" : "'");
}

}  // namespace qiguan::engine
