#pragma once

#include "server/base/clock.hpp"
#include "server/net/listener.hpp"
#include "server/net/outbox.hpp"
#include "server/net/site.hpp"

namespace qiguan::net {

// What all the connections of a listener share.
struct Port {
  Loop& loop;
  Clock& clock;
  Site& site;
  Flusher& flusher;
  const ListenOptions& options;
};

}  // namespace qiguan::net
