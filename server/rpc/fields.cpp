#include "server/rpc/fields.hpp"

#include <fmt/core.h>

#include "server/rpc/request_json.hpp"

namespace qiguan::rpc {
namespace {

constexpr std::int64_t kMaxPageSize = 200;

// Of several with that name, the last.
const JsonValue* member_of(const JsonValue& object, std::string_view name) {
  const JsonValue* found = nullptr;
  for (const JsonValue* member = object.first(); member != object.next(); member = member->next()) {
    if (member->name == name) found = member;
  }
  return found;
}

bool is_integer_within(const JsonValue& value, std::int64_t least, std::int64_t most) {
  return value.kind == JsonValue::Kind::integer && value.number >= least && value.number <= most;
}

// Nothing unless it is an array of at most so many, which all fit.
template <class Item, class Part, class Fits>
std::optional<std::vector<Item>> items_of(const JsonValue& array, std::size_t max_count,
                                          Part JsonValue::*part, Fits fits) {
  if (array.kind != JsonValue::Kind::array) return std::nullopt;
  std::vector<Item> items;
  for (const JsonValue* item = array.first(); item != array.next(); item = item->next()) {
    if (items.size() == max_count || !fits(*item)) return std::nullopt;
    items.emplace_back(item->*part);
  }
  return items;
}

}  // namespace

bool Fields::has(const char* name) const {
  const JsonValue* found = member_of(*object_, name);
  return found && found->kind != JsonValue::Kind::null;
}

bool Fields::has_text(const char* name) const {
  const JsonValue* found = member_of(*object_, name);
  return found && found->kind == JsonValue::Kind::text;
}

const JsonValue& Fields::at(const char* name) const {
  const JsonValue* found = member_of(*object_, name);
  if (!found) throw Refusal(Code::bad_request, fmt::format("{}{} is missing.", path_, name));
  return *found;
}

Refusal Fields::must_be(const char* name, std::string_view what) const {
  return {Code::bad_request, fmt::format("{}{} must be {}.", path_, name, what)};
}

std::string Fields::text(const char* name, std::size_t max_bytes) const {
  const JsonValue& value = at(name);
  if (value.kind != JsonValue::Kind::text) throw must_be(name, "a string");
  if (value.text.size() > max_bytes) throw must_be(name, fmt::format("at most {} bytes long", max_bytes));
  return std::string(value.text);
}

std::vector<std::string> Fields::texts(const char* name, std::size_t max_count) const {
  const auto is_text = [](const JsonValue& item) { return item.kind == JsonValue::Kind::text; };
  auto items = items_of<std::string>(at(name), max_count, &JsonValue::text, is_text);
  if (!items) throw must_be(name, fmt::format("an array of at most {} strings", max_count));
  return std::move(*items);
}

std::int64_t Fields::integer(const char* name, std::int64_t least, std::int64_t most) const {
  const JsonValue& value = at(name);
  if (!is_integer_within(value, least, most))
    throw must_be(name, fmt::format("a whole number from {} to {}", least, most));
  return value.number;
}

std::optional<std::int64_t> Fields::optional_integer(const char* name, std::int64_t least,
                                                     std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  return integer(name, least, most);
}

std::vector<std::int64_t> Fields::integers(const char* name, std::size_t max_count, std::int64_t least,
                                           std::int64_t most) const {
  const auto fits = [&](const JsonValue& item) { return is_integer_within(item, least, most); };
  auto items = items_of<std::int64_t>(at(name), max_count, &JsonValue::number, fits);
  if (!items)
    throw must_be(name, fmt::format("an array of at most {} integers from {} to {}", max_count, least, most));
  return std::move(*items);
}

bool Fields::flag(const char* name) const {
  const JsonValue& value = at(name);
  if (value.kind != JsonValue::Kind::flag) throw must_be(name, "true or false");
  return value.number != 0;
}

Fields Fields::object(const char* name) const {
  const JsonValue& value = at(name);
  if (value.kind != JsonValue::Kind::object) throw must_be(name, "an object");
  return Fields(value, path_ + name + '.');
}

PageRequest Fields::page() const {
  PageRequest page;
  if (has("limit")) page.limit = integer("limit", 1, kMaxPageSize);
  if (has("cursor")) page.cursor = text("cursor");
  return page;
}

}  // namespace qiguan::rpc
