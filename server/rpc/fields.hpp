#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "server/base/page.hpp"
#include "server/base/refusal.hpp"

namespace qiguan::rpc {

// The object in a frame, and why it must be refused if that can be said under its id. Throws Refusal if the
// frame holds no object.
std::pair<nlohmann::json, std::optional<Refusal>> parse_request(std::string_view frame, int max_depth);

// Typed fields of a request. One that is missing, mistyped or out of range throws a Refusal that names it.
// Null counts as absent.
class Fields {
 public:
  static constexpr std::size_t kAnyLength = std::string::npos;  // that a frame can hold

  explicit Fields(const nlohmann::json& object, std::string path = {})
      : object_(&object), path_(std::move(path)) {}

  bool has(const char* name) const;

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
  const nlohmann::json& at(const char* name) const;

  const nlohmann::json* object_;
  std::string path_;
};

}  // namespace qiguan::rpc
