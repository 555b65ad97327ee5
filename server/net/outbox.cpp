#include "server/net/outbox.hpp"

#include <utility>

#include <boost/container/static_vector.hpp>

#include "server/base/metrics.hpp"

namespace qiguan::net {

namespace {

// What a queued frame costs beyond its bytes, or a flood of tiny ones would fit under the cap.
constexpr std::size_t kFrameOverheadBytes = 128;

}  // namespace

Frame text_frame(std::string_view message) {
  constexpr char kFinalText = '\x81';
  const std::size_t size = message.size();
  const int length_bytes = size < 126 ? 0 : size <= 0xFFFF ? 2 : 8;
  auto frame = std::make_shared<std::string>();
  frame->reserve(2 + length_bytes + size);
  *frame += kFinalText;
  *frame += static_cast<char>(length_bytes == 0 ? size : length_bytes == 2 ? 126 : 127);
  for (int byte = length_bytes - 1; byte >= 0; --byte)
    *frame += static_cast<char>(std::uint64_t{size} >> (8 * byte));
  *frame += message;
  return frame;
}

void Flusher::add(std::shared_ptr<Outbox> outbox, Urgency urgency) {
  if (urgency == Urgency::first) {
    first_.push_back(std::move(outbox));
  } else {
    later_.push_back(std::move(outbox));
  }
  if (!std::exchange(posted_, true)) post(loop_, [this] { flush(); });
}

void Flusher::flush() {
  const auto serve = [](Outbox& outbox, Urgency urgency) {
    outbox.listed_[static_cast<int>(urgency)] = false;
    outbox.flush();
  };
  for (const auto& outbox : first_) serve(*outbox, Urgency::first);
  first_.clear();
  for (std::size_t served = 0; served < kWritesATurn && !later_.empty(); ++served, later_.pop_front()) {
    serve(*later_.front(), Urgency::later);
  }
  posted_ = !later_.empty();
  if (posted_) post(loop_, [this] { flush(); });
}

Outbox::Outbox(Flusher& flusher, Socket socket) : flusher_(flusher), socket_(std::move(socket)) {
  boost::system::error_code already_gone;  // the first read will say so
  socket_.non_blocking(true, already_gone);
  socket_.set_option(boost::asio::ip::tcp::no_delay(true), already_gone);
  // Or the kernel would hold megabytes for a reader who has stopped.
  socket_.set_option(Socket::send_buffer_size(128 * 1024), already_gone);
}

void Outbox::push(Frame bytes, Urgency urgency) {
  const auto overflows = [&] {
    return queued_bytes_ + bytes->size() + queue_.size() * kFrameOverheadBytes > flusher_.most_queued_bytes();
  };
  if (overflows()) flush();
  if (overflows() && socket_.is_open()) {
    ++metrics().ejections.of(Ejection::slow_reader);
    close();
  }
  if (!socket_.is_open()) return;
  queued_bytes_ += bytes->size();
  queue_.push_back(std::move(bytes));
  if (!std::exchange(listed_[static_cast<int>(urgency)], true)) flusher_.add(shared_from_this(), urgency);
}

void Outbox::when_drained(std::function<void()> then) {
  on_drained_ = std::move(then);
  flush();
}

void Outbox::close() {
  boost::system::error_code ignored;
  socket_.close(ignored);
  queue_.clear();
  queue_.shrink_to_fit();
  queued_bytes_ = sent_of_first_ = 0;
}

void Outbox::flush() {
  while (!queue_.empty() && !socket_is_full_) {
    boost::system::error_code error;
    drop_sent(send_some(error));
    if (error == boost::asio::error::would_block) {
      socket_is_full_ = true;
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](const boost::system::error_code&) {
        self->socket_is_full_ = false;
        self->flush();
      });
    } else if (error) {
      close();
    }
  }
  if (queue_.empty() && on_drained_) std::exchange(on_drained_, nullptr)();
}

std::size_t Outbox::send_some(boost::system::error_code& error) {
  const boost::asio::const_buffer first = boost::asio::buffer(*queue_.front()) + sent_of_first_;
  if (queue_.size() == 1) return socket_.send(first, 0, error);  // a cheaper system call
  boost::container::static_vector<boost::asio::const_buffer, 64> buffers{first};
  for (std::size_t i = 1; i < queue_.size() && i < buffers.capacity(); ++i)
    buffers.push_back(boost::asio::buffer(*queue_[i]));
  return socket_.send(buffers, 0, error);
}

void Outbox::drop_sent(std::size_t bytes) {
  queued_bytes_ -= bytes;
  sent_of_first_ += bytes;
  auto unsent = queue_.begin();
  for (; unsent != queue_.end() && (*unsent)->size() <= sent_of_first_; ++unsent)
    sent_of_first_ -= (*unsent)->size();
  queue_.erase(queue_.begin(), unsent);
}

}  // namespace qiguan::net
