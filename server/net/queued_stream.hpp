#pragma once

#include <memory>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/websocket/teardown.hpp>

#include "server/net/outbox.hpp"

namespace qiguan::net {

// The layer below Beast's WebSocket. What Beast writes (handshake, pongs, close) joins the queue of the
// frames that we build ourselves; written beside them, it would corrupt the stream.
class QueuedStream {
 public:
  using executor_type = Socket::executor_type;

  explicit QueuedStream(std::shared_ptr<Outbox> outbox) : outbox_(std::move(outbox)) {}

  Outbox& outbox() { return *outbox_; }
  executor_type get_executor() { return outbox_->socket().get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    outbox_->socket().async_read_some(boost::beast::buffers_front(buffers), std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    auto bytes = std::make_shared<const std::string>(boost::beast::buffers_to_string(buffers));
    const std::size_t size = bytes->size();
    outbox_->push(std::move(bytes), Urgency::first);
    boost::asio::post(get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler),
                                                                       boost::system::error_code(), size));
  }

  friend void beast_close_socket(QueuedStream& stream) { stream.outbox_->close(); }

  template <class Handler>
  friend void async_teardown(boost::beast::role_type role, QueuedStream& stream, Handler&& handler) {
    auto held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler));
    stream.outbox_->when_drained([role, &socket = stream.outbox_->socket(), held] {
      boost::beast::websocket::async_teardown(role, socket, std::move(*held));
    });
  }

 private:
  std::shared_ptr<Outbox> outbox_;
};

}  // namespace qiguan::net
