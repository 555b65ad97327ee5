#pragma once

#include <string>

namespace qiguan {

// What everyone may know of a user.
struct User {
  std::string id;
  std::string name;
  std::string avatar;
  bool guest = true;

  bool operator==(const User&) const = default;
};

}  // namespace qiguan
