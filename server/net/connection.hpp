#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "server/base/time.hpp"
#include "server/net/redactions.hpp"

namespace qiguan::net {

// Unless limits.frame_bytes says otherwise. No field of text needs more.
inline constexpr std::size_t kMaxMessageBytes = 64 * 1024;

// A WebSocket frame with its header, built once however many get it.
using Frame = std::shared_ptr<const std::string>;
Frame text_frame(std::string_view message);

// Which connections are written to first. Each connection's frames stay in order.
enum class Urgency : std::uint8_t { first, later };

// How many of those that can wait are written to in one turn of the loop. A move takes about four turns.
inline constexpr std::size_t kWritesATurn = 8;

// Close codes.
inline constexpr std::uint16_t kServiceRestart = 1012;
inline constexpr std::uint16_t kLoggedOut = 4001;
inline constexpr std::uint16_t kBanned = 4003;
inline constexpr std::uint16_t kNoLoginInTime = 4008;

// An open WebSocket. No call here ever calls back.
class Connection {
 public:
  virtual void send(const Frame& frame, Urgency urgency) = 0;
  // For those whose absence must be noticed soon, and whose lag matters.
  virtual void ping_often(bool often) = 0;
  virtual Ms round_trip_ms() const = 0;
  // After what is sent in this turn of the loop.
  virtual void close(std::uint16_t code, std::string_view reason) = 0;

  // They apply to all that is sent from then on.
  Redactions& redactions() { return redactions_; }

 protected:
  ~Connection() = default;

 private:
  Redactions redactions_;
};

class Receiver {
 public:
  virtual ~Receiver() = default;
  // Comes before each message. Gives how long it must wait, in which nothing more is read.
  virtual Ms charge(std::size_t message_bytes) = 0;
  virtual void on_message(std::string_view text) = 0;
  // At each server.heartbeat_ms, for deadlines that are not worth a timer a connection.
  virtual void on_heartbeat() {}
  // The connection must not be used after this.
  virtual void on_close() = 0;
};

}  // namespace qiguan::net
