#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

namespace qiguan::protocol {

// Appends one JSON object straight to a string: building a tree first would be a third of the cost of a move.
// A value is text, a number, a bool, null, an optional or range of values, or a function that writes the
// fields of an object.
class JsonWriter {
 public:
  JsonWriter() {
    text_.reserve(1024);
    text_ += '{';
  }

  // `name` needs no escaping.
  template <class Value>
  JsonWriter& field(std::string_view name, const Value& value) {
    separate();
    text_.append("\"").append(name).append("\":");
    write(value);
    return *this;
  }

  // An array with one object for each item, whose fields `fill` writes.
  template <class Items, class Fill>
  JsonWriter& objects(std::string_view name, const Items& items, Fill fill) {
    return field(name, items | std::views::transform([&](const auto& item) { return [&] { fill(item); }; }));
  }

  // Those of an object that has some, and was not finished.
  JsonWriter& fields_of(const JsonWriter& other) {
    separate();
    text_.append(other.text_, 1);
    return *this;
  }

  // Ends the object; nothing more may be written.
  const std::string& finish() { return text_ += '}'; }

 private:
  void separate() {
    if (text_.back() != '{' && text_.back() != '[') text_ += ',';
  }

  void write(std::nullptr_t) { text_ += "null"; }
  void write(std::string_view text);
  void write(const std::string& text) { write(std::string_view(text)); }
  void write(const char* text) { write(std::string_view(text)); }

  template <std::integral Number>
  void write(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      text_ += number ? "true" : "false";
    } else {
      text_ += std::to_string(number);
    }
  }

  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : write(nullptr);
  }

  template <std::ranges::range Values>
    requires(!std::convertible_to<Values, std::string_view>)
  void write(const Values& values) {
    text_ += '[';
    for (const auto& value : values) {
      separate();
      write(value);
    }
    text_ += ']';
  }

  template <std::invocable Fill>
  void write(const Fill& fill) {
    text_ += '{';
    fill();
    text_ += '}';
  }

  std::string text_;
};

// Null where there is no item, else the object whose fields `fill` writes for it.
template <class Item, class Fill>
auto object_or_null(const Item& item, Fill fill) {
  const auto object = [&item, fill] { fill(*item); };
  return item ? std::optional(object) : std::nullopt;
}

}  // namespace qiguan::protocol
