#pragma once

#include <string>
#include <vector>

#include "server/net/connection.hpp"

namespace qiguan::testing {

struct RecordingConnection : net::Connection {
  void send(const net::Frame& frame, net::Urgency) override { heard.push_back(*frame); }
  void ping_often(bool) override {}
  Ms round_trip_ms() const override { return 0; }
  void close(std::uint16_t, std::string_view) override {}

  std::vector<std::string> heard;
};

}  // namespace qiguan::testing
