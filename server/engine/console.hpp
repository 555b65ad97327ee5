#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace qiguan::engine {

// The lines between an engine and the program that drives it.
class Console {
 public:
  static constexpr std::size_t kLongestLine = 64 << 10;

  Console(std::istream& in, std::ostream& out) : in_(in), out_(out) {}

  // Nothing at the end of the input. A longer line than kLongestLine is
  // skipped, with std::invalid_argument.
  std::optional<std::string> read_line();
  // From any thread.
  void say(std::string_view line);

 private:
  std::istream& in_;
  std::ostream& out_;
  std::mutex writing_;
};

// Removes the next word from `text` and gives it in lower case; empty when none is left.
std::string take_keyword(std::string_view& text);
// Throws std::invalid_argument, which says that `what` needs a number in the range.
std::int64_t number_within(std::string_view word, std::int64_t least, std::int64_t most,
                           std::string_view what);
// Someone's text, made short and printable for a message.
std::string quoted_input(std::string_view text);

}  // namespace qiguan::engine
