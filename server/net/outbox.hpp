#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include <boost/asio/ip/tcp.hpp>
#include <boost/container/small_vector.hpp>

#include "server/base/task.hpp"
#include "server/net/connection.hpp"

namespace qiguan::net {

using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Loop::executor_type>;

class Outbox;

// Writes out, at the end of a turn of the loop, what was queued in it, so that a reply and its events share
// one system call. A crowd is served a slice each turn, and so never holds up a player.
class Flusher {
 public:
  Flusher(Loop& loop, std::size_t most_queued_bytes) : loop_(loop), most_queued_bytes_(most_queued_bytes) {}
  std::size_t most_queued_bytes() const { return most_queued_bytes_; }  // of one outbox
  void add(std::shared_ptr<Outbox> outbox, Urgency urgency);

 private:
  void flush();

  Loop& loop_;
  std::size_t most_queued_bytes_;
  std::vector<std::shared_ptr<Outbox>> first_;
  std::deque<std::shared_ptr<Outbox>> later_;
  bool posted_ = false;
};

// A socket with its one, bounded queue of outgoing bytes. On overflow or a failed write it closes the socket,
// which its reader then notices.
class Outbox : public std::enable_shared_from_this<Outbox> {
 public:
  Outbox(Flusher& flusher, Socket socket);

  Socket& socket() { return socket_; }
  void push(Frame bytes, Urgency urgency);
  // `then` is called once nothing is left to write, or the socket is closed.
  void when_drained(std::function<void()> then);
  void close();

 private:
  friend class Flusher;

  void flush();
  std::size_t send_some(boost::system::error_code& error);
  void drop_sent(std::size_t bytes);

  Flusher& flusher_;
  Socket socket_;
  boost::container::small_vector<Frame, 2> queue_;  // an event and a reply
  std::size_t sent_of_first_ = 0;
  std::size_t queued_bytes_ = 0;
  std::array<bool, 2> listed_{};  // with the flusher, by urgency
  bool socket_is_full_ = false;
  std::function<void()> on_drained_;
};

}  // namespace qiguan::net
