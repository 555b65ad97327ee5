#pragma once

#include <optional>

#include "server/app/node.hpp"
#include "tests/server/support/scratch_stores.hpp"

namespace qiguan::testing {

// A whole node on scratch SQLite stores and a manual clock. Its times are short, so that what one input
// leaves behind is soon gone.
struct FuzzedNode {
  FuzzedNode() {
    settings.rpc.limits_enabled = false;
    settings.rooms.countdown_ms = settings.rooms.offer_cooldown_ms = 0;
    settings.rooms.limits_changes = false;
    settings.rooms.grace_ms = settings.rooms.empty_ms = settings.rooms.idle_ms = 5 * kSecondMs;
    node.emplace(stores.loop, stores.clock, *stores.live, *stores.database, stores.opener(), settings);
    stores.wait(node->start());
  }

  ScratchStores stores{"sqlite"};
  app::Settings settings;
  std::optional<app::Node> node;
};

}  // namespace qiguan::testing
