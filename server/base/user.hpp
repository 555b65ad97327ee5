#pragma once

#include <string>

namespace qiguan {

// What everyone may know of a user.
struct User {
  std::string id;
  std::string name;
  std::string avatar;
  bool guest = true;
  bool declared_bot = false;  // an account that a program plays; the built-in bots are in bot.hpp

  bool operator==(const User&) const = default;
};

}  // namespace qiguan
