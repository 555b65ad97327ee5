#include "server/net/websocket.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <boost/beast/websocket/stream.hpp>

#include "server/base/delay.hpp"
#include "server/base/metrics.hpp"
#include "server/net/queued_stream.hpp"

namespace qiguan::net {
namespace {

namespace websocket = boost::beast::websocket;

// A heartbeat is one of ListenOptions::heartbeat_ms. A connection is pinged at the first beat that finds it
// silent for `to_ping` of them, and at each later one, and is closed at `to_close`.
struct SilentBeats {
  int to_ping;
  int to_close;
};
constexpr SilentBeats kWhenPingedOften{2, 4};
constexpr SilentBeats kWhenLeftInPeace{10, 13};  // proxies commonly close a socket that is idle for a minute
constexpr int kBeatsToMeasureLag = 4;            // of one who is pinged often but is never silent
constexpr Ms kNone = -1;                         // half the size of an optional

class WebSocket final : public ListedConnection, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Port& port, Socket socket, Gate::Ticket ticket)
      : port_(port),
        ticket_(std::move(ticket)),
        stream_(std::make_shared<Outbox>(port.flusher, std::move(socket))),
        heartbeat_(port.clock, [this] { on_heartbeat(); }) {
    port.websockets.push_back(*this);
    ++metrics().now.connections;
  }

  ~WebSocket() {
    --metrics().now.connections;
    unlink();
    if (port_.websockets.empty() && port_.on_last_websocket_gone) port_.on_last_websocket_gone();
  }

  void accept(const UpgradeRequest& request, Peer peer) {
    stream_.read_message_max(port_.options.frame_bytes);
    stream_.control_callback([this](websocket::frame_type type, boost::beast::string_view payload) {
      silent_beats_ = 0;
      if (type == websocket::frame_type::pong) on_pong(payload);
    });
    plan_heartbeat();
    stream_.async_accept(
        request, [self = shared_from_this(), peer = std::move(peer)](const boost::system::error_code& error) {
          if (error) return;
          self->receiver_ = self->port_.site.accept(*self, peer);
          self->read();
        });
  }

  void send(const Frame& frame, Urgency urgency) override {
    if (!stream_.is_open()) return;  // nothing may follow a close frame
    if (redactions().empty()) return outbox().push(frame, urgency);
    outbox().push(redactions().apply(frame), urgency);
  }

  void ping_often(bool often) override {
    if (often && !pinged_often_) {
      silent_beats_ = 0;
      ping();  // so that the lag is known by the first move
    }
    pinged_often_ = often;
  }

  Ms round_trip_ms() const override { return std::max<Ms>(round_trip_ms_, 0); }

  void close(std::uint16_t code, std::string_view reason) override {
    post(port_.loop, [self = shared_from_this(),
                      why = websocket::close_reason(static_cast<websocket::close_code>(code), reason)] {
      if (self->stream_.is_open())
        self->stream_.async_close(why, [self](const boost::system::error_code&) {});
    });
  }

 private:
  Outbox& outbox() { return stream_.next_layer().outbox(); }

  void read() {
    stream_.async_read_some(boost::asio::buffer(chunk_),
                            [self = shared_from_this()](const boost::system::error_code& error,
                                                        std::size_t size) { self->on_read(error, size); });
  }

  void on_read(const boost::system::error_code& error, std::size_t size) {
    if (error || !outbox().socket().is_open()) {
      outbox().close();
      return receiver_->on_close();
    }
    if (stream_.got_binary()) {
      receiver_->on_close();
      return close(websocket::close_code::unknown_data, "Only text frames are accepted.");
    }
    silent_beats_ = 0;
    const std::string_view part(chunk_.data(), size);
    const bool in_parts = !stream_.is_message_done() || !long_message_.empty();
    if (in_parts) long_message_ += part;
    if (!stream_.is_message_done()) return read();
    const std::string_view message = in_parts ? long_message_ : part;
    if (const Ms wait_ms = receiver_->charge(message.size()); wait_ms > 0)
      return spawn(port_.loop, deliver_later(shared_from_this(), message, wait_ms));
    deliver(message);
  }

  void deliver(std::string_view message) {
    receiver_->on_message(message);
    std::string().swap(long_message_);
    read();
  }

  // The message lies in the connection's own buffers, which stay as they are until the next read.
  static Task<> deliver_later(std::shared_ptr<WebSocket> self, std::string_view message, Ms wait_ms) {
    co_await delay(self->port_.clock, wait_ms);
    self->deliver(message);
  }

  // Beats are counted rather than timed, so that a stall of the server drops nobody.
  void on_heartbeat() {
    ++silent_beats_;
    const SilentBeats limits = pinged_often_ ? kWhenPingedOften : kWhenLeftInPeace;
    const bool closing_stalls = !stream_.is_open() && std::exchange(was_closing_, true);
    if (closing_stalls) return outbox().close();
    if (silent_beats_ >= limits.to_close) {
      ++metrics().ejections.of(Ejection::silent);
      return outbox().close();
    }
    if (receiver_ && stream_.is_open()) receiver_->on_heartbeat();
    const bool lag_is_old = pinged_often_ && ++unpinged_beats_ >= kBeatsToMeasureLag;
    if (silent_beats_ >= limits.to_ping || lag_is_old) ping();
    plan_heartbeat();
  }

  // Beats fall on a grid, so that a crowd's share a hundred wake-ups of the loop.
  void plan_heartbeat() {
    const Ms step_ms = std::max<Ms>(port_.options.heartbeat_ms / 100, 1);
    heartbeat_.set_at((port_.clock.now_ms() + port_.options.heartbeat_ms) / step_ms * step_ms);
  }

  void ping() {
    unpinged_beats_ = 0;
    pinged_at_ = port_.clock.now_ms();
    const std::string payload = std::to_string(pinged_at_);
    constexpr char kFinalPing = '\x89';
    send(std::make_shared<const std::string>(std::string{kFinalPing, static_cast<char>(payload.size())} +
                                             payload),
         Urgency::first);
  }

  void on_pong(std::string_view payload) {
    if (pinged_at_ == kNone || payload != std::to_string(pinged_at_)) return;
    const auto sample = static_cast<std::int32_t>(port_.clock.now_ms() - std::exchange(pinged_at_, kNone));
    round_trip_ms_ = round_trip_ms_ == kNone ? sample : (round_trip_ms_ + sample) / 2;
  }

  Port& port_;
  Gate::Ticket ticket_;
  websocket::stream<QueuedStream, false> stream_;
  std::shared_ptr<Receiver> receiver_;
  std::array<char, 136> chunk_{};  // holds a move whole, so an idle connection needs no other buffer
  std::string long_message_;
  Ms pinged_at_ = kNone;
  std::int32_t round_trip_ms_ = kNone;
  std::uint8_t silent_beats_ = 0;
  std::uint8_t unpinged_beats_ = 0;
  bool pinged_often_ = false;
  bool was_closing_ = false;
  Alarm heartbeat_;
};

}  // namespace

void serve_websocket(Port& port, Socket socket, Gate::Ticket ticket, const UpgradeRequest& request,
                     Peer peer) {
  std::make_shared<WebSocket>(port, std::move(socket), std::move(ticket))->accept(request, std::move(peer));
}

}  // namespace qiguan::net
