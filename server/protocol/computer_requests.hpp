#pragma once

#include <span>

#include "server/protocol/routes.hpp"

namespace qiguan::protocol::requests {

// The requests bot.*, review.* and position.analyse.
std::span<const Route> computer_routes();

}  // namespace qiguan::protocol::requests
