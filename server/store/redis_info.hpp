#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::store {

// The answer to INFO.
struct RedisInfo {
  std::string lines;

  // Empty if there is no such field.
  std::string operator[](std::string_view name) const;
  std::int64_t number(std::string_view name) const;
  // How far each replica has got, of those that are synchronised and have been heard from lately.
  std::vector<std::int64_t> replica_offsets() const;
  // Why it is no single Redis, be it primary or replica; empty if it is one.
  std::string wrong_kind() const;
  bool is_replica() const { return (*this)["role"] == "slave"; }
};

}  // namespace qiguan::store
