#pragma once

#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace qiguan::load {

// Finds the first field of a name in JSON without blanks or escapes. Parsing would cost more than the server
// spends on the message.
class Message {
 public:
  explicit Message(std::string_view json) : json_(json) {}

  // Each is empty, or -1, without such a field.
  std::string_view text(std::string_view name) const { return between(name, '"', '"'); }
  std::string_view list(std::string_view name) const { return between(name, '[', ']'); }
  std::int64_t number(std::string_view name) const { return leading_number(from(name)); }

  bool is_true(std::string_view name) const { return from(name).starts_with("true"); }
  // What follows the name, so that a field of an inner object can be found.
  Message inside(std::string_view name) const { return Message(from(name)); }

  void require(bool holds, std::string_view complaint) const {
    if (!holds) throw std::runtime_error(std::string(complaint) + ": " + std::string(json_.substr(0, 2000)));
  }

  static std::int64_t leading_number(std::string_view text) {
    std::int64_t value = -1;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
  }

 private:
  std::string_view from(std::string_view name) const {
    for (std::size_t at = 0; (at = json_.find(name, at + 1)) != std::string_view::npos;) {
      const std::string_view rest = json_.substr(at + name.size());
      if (json_[at - 1] == '"' && rest.starts_with("\":")) return rest.substr(2);
    }
    return {};
  }

  std::string_view between(std::string_view name, char opening, char closing) const {
    const std::string_view value = from(name);
    return value.starts_with(opening) ? value.substr(1, value.find(closing, 1) - 1) : std::string_view();
  }

  std::string_view json_;
};

}  // namespace qiguan::load
