#pragma once

#include <cstdint>
#include <string_view>

#include "server/base/task.hpp"
#include "server/protocol/fields.hpp"

namespace qiguan::protocol {

struct Call;

enum class Access : std::uint8_t { anyone, user, account, admin };
// Which allowance a request draws on: the connection's, or for speech the user's.
enum class Pace : std::uint8_t { normal, login, speech };
// A connection's later requests wait for one that is in line, and not for one that is aside.
enum class Order : std::uint8_t { in_line, aside };

struct Route {
  std::string_view type;
  Access access;
  Pace pace;
  Order order;
  // Reads the fields at once, so that a bad one is the first refusal. The task runs when the request's turn
  // has come and the checks above have passed, and adds its fields to the call's reply.
  Task<> (*read)(Call& call, const Fields& fields);
};

// Null for an unknown type.
const Route* find_route(std::string_view type);

}  // namespace qiguan::protocol
