#pragma once

#include <span>

#include "server/library/summary.hpp"
#include "server/protocol/routes.hpp"

namespace qiguan::protocol::requests {

// The requests library.*.
std::span<const Route> library_routes();

library::GameId read_record_id(const Fields& fields);

}  // namespace qiguan::protocol::requests
