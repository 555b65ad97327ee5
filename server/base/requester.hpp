#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <string_view>

#include "server/base/task.hpp"

namespace qiguan {

// Whose share of the workers a job counts against. The default is the node itself.
struct Requester {
  // `who` is a user's id, or anything else that tells one client at this address from another.
  static Requester of(std::string_view address, std::string_view who) {
    const auto digest = [](std::string_view text) {
      return static_cast<std::uint32_t>(std::hash<std::string_view>()(text)) | 1U;
    };
    return {digest(address), digest(who)};
  }

  bool is_node() const { return address == 0; }
  auto operator<=>(const Requester&) const = default;

  std::uint32_t address = 0;
  std::uint32_t user = 0;
};

// As spawn(), and all that the task awaits is the requester's. What it spawns is the node's again.
void spawn_for(Requester requester, Loop& loop, Task<> task);

// Of the task that awaits this.
Task<Requester> current_requester();

}  // namespace qiguan
