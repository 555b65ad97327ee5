#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <boost/container/small_vector.hpp>

#include "server/base/refusal.hpp"
#include "server/rpc/fields.hpp"

namespace qiguan::rpc {

// A value in a request. The values within an array or object lie right behind it.
struct JsonValue {
  // A number is `other` unless it is whole and fits.
  enum class Kind : std::uint8_t { null, flag, integer, text, array, object, other };

  const JsonValue* first() const { return this + 1; }
  // The next beside this one, which is also the end of those within it.
  const JsonValue* next() const { return this + 1 + descendants; }

  Kind kind = Kind::null;
  std::uint32_t descendants = 0;
  std::int64_t number = 0;  // also of a flag
  std::string_view name;    // of an object's member
  std::string_view text;
};

// The JSON of one request, as a flat list. Unlike a tree, it needs no allocation for each value.
class RequestJson {
 public:
  // Throws Refusal if the frame holds no object.
  RequestJson(std::string_view frame, int max_depth);
  RequestJson(const RequestJson&) = delete;
  RequestJson& operator=(const RequestJson&) = delete;

  Fields fields() const { return Fields(values_.front()); }
  // Throws the Refusal for a flaw that has left the rest readable, and so can be named under the request's
  // id.
  void require_flawless() const;

 private:
  class Builder;

  bool read(std::string_view frame, int max_depth);

  boost::container::small_vector<JsonValue, 16> values_;
  boost::container::small_vector<char, 256> texts_;  // names and texts, unescaped
  bool has_half_character_ = false;
};

}  // namespace qiguan::rpc
