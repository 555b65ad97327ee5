#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

namespace qiguan::rpc {

// Appends one JSON object straight to a string: building a tree first would be a third of the cost of a move.
// A value is text, a number, a bool, null, an optional or range of values, or a function that writes the
// fields of an object.
class JsonWriter {
 public:
  JsonWriter() : JsonWriter(kUsualSize) {}
  explicit JsonWriter(std::size_t expected_bytes) : text_(expected_bytes, '{') {}

  // `name` needs no escaping.
  template <class Value>
  JsonWriter& field(std::string_view name, const Value& value) {
    separate();
    put('"'), put(name), put("\":");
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
    put({other.text_.data() + 1, other.size_ - 1});
    return *this;
  }

  // Ends the object; nothing more may be written.
  const std::string& finish() {
    put('}');
    text_.resize(size_);
    return text_;
  }

 private:
  static constexpr std::size_t kUsualSize = 1000;

  // Where at least so many bytes can be written. std::string's own appending is several times as slow.
  char* room_for(std::size_t bytes) {
    if (size_ + bytes > text_.size()) text_.resize(2 * (size_ + bytes));
    return text_.data() + size_;
  }
  void put(char byte) {
    *room_for(1) = byte;
    ++size_;
  }
  void put(std::string_view bytes) { size_ += bytes.copy(room_for(bytes.size()), bytes.size()); }

  void separate() {
    if (text_[size_ - 1] != '{' && text_[size_ - 1] != '[') put(',');
  }

  void write_escaped(std::string_view text);
  void write(std::nullptr_t) { put("null"); }
  void write(std::string_view text);
  void write(const std::string& text) { write(std::string_view(text)); }
  void write(const char* text) { write(std::string_view(text)); }

  template <std::integral Number>
  void write(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      put(number ? "true" : "false");
    } else {
      constexpr std::size_t kLongest = 20;
      char* first = room_for(kLongest);
      size_ += std::to_chars(first, first + kLongest, number).ptr - first;
    }
  }

  // Needs a finite one.
  template <std::floating_point Number>
  void write(Number number) {
    constexpr std::size_t kLongest = 32;
    char* first = room_for(kLongest);
    size_ += std::to_chars(first, first + kLongest, number).ptr - first;
  }

  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : write(nullptr);
  }

  template <std::ranges::range Values>
    requires(!std::convertible_to<Values, std::string_view>)
  void write(const Values& values) {
    put('[');
    for (const auto& value : values) {
      separate();
      write(value);
    }
    put(']');
  }

  template <std::invocable Fill>
  void write(const Fill& fill) {
    put('{');
    fill();
    put('}');
  }

  std::string text_;  // written up to size_
  std::size_t size_ = 1;
};

// Null where there is no item, else the object whose fields `fill` writes for it.
template <class Item, class Fill>
auto object_or_null(const Item& item, Fill fill) {
  const auto object = [&item, fill] { fill(*item); };
  return item ? std::optional(object) : std::nullopt;
}

}  // namespace qiguan::rpc
