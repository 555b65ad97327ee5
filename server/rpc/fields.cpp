#include "server/rpc/fields.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace qiguan::rpc {
namespace {

constexpr std::int64_t kMaxPageSize = 200;

bool nests_too_deeply(std::string_view frame, int max_depth) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const char letter = frame[i];
    if (letter == '"') in_string = !in_string;
    if (in_string) {
      if (letter == '\\') ++i;
    } else if (letter == '{' || letter == '[') {
      if (++depth > max_depth) return true;
    } else if (letter == '}' || letter == ']') {
      --depth;
    }
  }
  return false;
}

// JavaScript escapes half of a surrogate pair, as slice() leaves it, and the parser refuses that.
std::string without_lone_surrogates(std::string frame) {
  const auto is_half = [&](std::size_t at, std::string_view second_digits) {
    return at + 6 <= frame.size() && frame.compare(at, 2, "\\u") == 0 && (frame[at + 2] | ' ') == 'd' &&
           second_digits.find(static_cast<char>(frame[at + 3] | ' ')) != std::string_view::npos;
  };
  for (std::size_t at = frame.find('\\'); at != std::string::npos; at = frame.find('\\', at + 2)) {
    if (is_half(at, "89ab") && is_half(at + 6, "cdef")) {
      at += 6;
    } else if (is_half(at, "89abcdef")) {
      frame.replace(at + 2, 4, "fffd");
    }
  }
  return frame;
}

}  // namespace

std::pair<nlohmann::json, std::optional<Refusal>> parse_request(std::string_view frame, int max_depth) {
  if (nests_too_deeply(frame, max_depth)) {
    throw Refusal(Code::bad_request, fmt::format("A request may nest {} levels deep.", max_depth));
  }
  auto object = nlohmann::json::parse(frame, nullptr, false);
  if (object.is_object()) return {std::move(object), std::nullopt};
  object = nlohmann::json::parse(without_lone_surrogates(std::string(frame)), nullptr, false);
  if (!object.is_object()) throw Refusal(Code::bad_request, "A request is one JSON object.");
  return {std::move(object),
          Refusal(Code::bad_request, "A text holds half of a character, such as a cut emoji.")};
}

bool Fields::has(const char* name) const {
  const auto found = object_->find(name);
  return found != object_->end() && !found->is_null();
}

const nlohmann::json& Fields::at(const char* name) const {
  const auto found = object_->find(name);
  if (found == object_->end()) throw Refusal(Code::bad_request, fmt::format("{}{} is missing.", path_, name));
  return *found;
}

Refusal Fields::must_be(const char* name, std::string_view what) const {
  return {Code::bad_request, fmt::format("{}{} must be {}.", path_, name, what)};
}

std::string Fields::text(const char* name, std::size_t max_bytes) const {
  const auto* value = at(name).get_ptr<const std::string*>();
  if (!value) throw must_be(name, "a string");
  if (value->size() > max_bytes) throw must_be(name, fmt::format("at most {} bytes long", max_bytes));
  return *value;
}

std::vector<std::string> Fields::texts(const char* name, std::size_t max_count) const {
  const nlohmann::json& value = at(name);
  if (!value.is_array() || value.size() > max_count ||
      !std::all_of(value.begin(), value.end(), [](const nlohmann::json& item) { return item.is_string(); })) {
    throw must_be(name, fmt::format("an array of at most {} strings", max_count));
  }
  return value.get<std::vector<std::string>>();
}

std::int64_t Fields::integer(const char* name, std::int64_t least, std::int64_t most) const {
  const nlohmann::json& value = at(name);
  // As a double first, since the largest unsigned numbers would wrap.
  if (!value.is_number_integer() || value.get<double>() < static_cast<double>(least) ||
      value.get<double>() > static_cast<double>(most)) {
    throw must_be(name, fmt::format("a whole number from {} to {}", least, most));
  }
  return value.get<std::int64_t>();
}

std::optional<std::int64_t> Fields::optional_integer(const char* name, std::int64_t least,
                                                     std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  return integer(name, least, most);
}

std::vector<std::int64_t> Fields::integers(const char* name, std::size_t max_count, std::int64_t least,
                                           std::int64_t most) const {
  const nlohmann::json& value = at(name);
  const auto fits = [&](const nlohmann::json& item) {
    return item.is_number_integer() && item >= least && item <= most;
  };
  if (!value.is_array() || value.size() > max_count || !std::all_of(value.begin(), value.end(), fits))
    throw must_be(name, fmt::format("an array of at most {} integers from {} to {}", max_count, least, most));
  return value.get<std::vector<std::int64_t>>();
}

bool Fields::flag(const char* name) const {
  const nlohmann::json& value = at(name);
  if (!value.is_boolean()) throw must_be(name, "true or false");
  return value.get<bool>();
}

Fields Fields::object(const char* name) const {
  const nlohmann::json& value = at(name);
  if (!value.is_object()) throw must_be(name, "an object");
  return Fields(value, path_ + name + '.');
}

PageRequest Fields::page() const {
  PageRequest page;
  if (has("limit")) page.limit = integer("limit", 1, kMaxPageSize);
  if (has("cursor")) page.cursor = text("cursor");
  return page;
}

}  // namespace qiguan::rpc
