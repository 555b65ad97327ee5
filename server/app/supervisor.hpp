#pragma once

#include <cstddef>
#include <functional>

namespace qiguan::app {

// Serves until SIGINT or SIGTERM, and calls `on_ready` once it does. Throws with the cause of a failure.
using Serve = std::function<void(std::function<void()> on_ready)>;

// Runs `serve` in that many child processes until SIGINT or SIGTERM, and replaces any that ends. `on_ready`
// is called once, when all serve; if one fails before that, this ends the others and throws with its cause.
// The process must have no other thread.
void supervise(std::size_t workers, const Serve& serve, const std::function<void()>& on_ready);

}  // namespace qiguan::app
