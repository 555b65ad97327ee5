#pragma once

#include <functional>

#include <boost/intrusive/list.hpp>

#include "server/base/clock.hpp"
#include "server/net/gate.hpp"
#include "server/net/listener.hpp"
#include "server/net/outbox.hpp"
#include "server/net/site.hpp"

namespace qiguan::net {

class ListedConnection
    : public Connection,
      public boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
 protected:
  ~ListedConnection() = default;
};

// What all the connections of a listener share.
struct Port {
  Port(Loop& event_loop, Clock& time, Site& served, const ListenOptions& chosen)
      : loop(event_loop),
        clock(time),
        site(served),
        options(chosen),
        flusher(event_loop, chosen.outgoing_bytes),
        gate(chosen.connections_per_address) {}

  Loop& loop;
  Clock& clock;
  Site& site;
  const ListenOptions& options;
  Flusher flusher;
  Gate gate;
  boost::intrusive::list<ListedConnection, boost::intrusive::constant_time_size<false>> websockets;
  bool stopping = false;
  std::function<void()> on_last_websocket_gone;
};

}  // namespace qiguan::net
