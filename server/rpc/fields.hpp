#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/base/page.hpp"
#include "server/base/refusal.hpp"

namespace qiguan::rpc {

struct JsonValue;  // see request_json.hpp

// Typed fields of a request. One that is missing, mistyped or out of range throws a Refusal that names it.
// Null counts as absent.
class Fields {
 public:
  static constexpr std::size_t kAnyLength = std::string::npos;  // that a frame can hold

  explicit Fields(const JsonValue& object, std::string path = {})
      : object_(&object), path_(std::move(path)) {}

  bool has(const char* name) const;
  bool has_text(const char* name) const;

  std::string text(const char* name, std::size_t max_bytes = 256) const;
  std::vector<std::string> texts(const char* name, std::size_t max_count) const;
  std::int64_t integer(const char* name, std::int64_t least, std::int64_t most) const;
  std::vector<std::int64_t> integers(const char* name, std::size_t max_count, std::int64_t least,
                                     std::int64_t most) const;
  bool flag(const char* name) const;
  Fields object(const char* name) const;

  std::optional<std::int64_t> optional_integer(const char* name, std::int64_t least, std::int64_t most) const;
  std::optional<std::string> optional_text(const char* name, std::size_t max_bytes = 256) const {
    return has(name) ? std::optional(text(name, max_bytes)) : std::nullopt;
  }
  bool flag_or_false(const char* name) const { return has(name) && flag(name); }
  PageRequest page() const;

  Refusal must_be(const char* name, std::string_view what) const;

 private:
  const JsonValue& at(const char* name) const;

  const JsonValue* object_;
  std::string path_;
};

}  // namespace qiguan::rpc
