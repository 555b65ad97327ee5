#pragma once

#include <span>

#include "server/protocol/routes.hpp"

namespace qiguan::protocol::requests {

// The requests library.*.
std::span<const Route> library_routes();

}  // namespace qiguan::protocol::requests
