#include "tests/bench/load/link.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace qiguan::load {
namespace {

constexpr int kFinal = 0x80;
constexpr int kText = 1;
constexpr int kClose = 8;
constexpr int kPing = 9;
constexpr int kPong = 10;
constexpr int kMasked = 0x80;
constexpr std::size_t kSizeInTwoBytes = 126;
constexpr std::string_view kMask = "mask";

sockaddr_in endpoint(std::uint32_t address, int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(address)}};
}

}  // namespace

void Link::open(std::uint32_t from_address, int port, std::string_view path) {
  socket_ = checked(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), "socket");
  const int on = 1;
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &on, sizeof on);
  const sockaddr_in from = endpoint(from_address, 0);
  const sockaddr_in to = endpoint(INADDR_LOOPBACK, port);
  checked(bind(socket_, reinterpret_cast<const sockaddr*>(&from), sizeof from), "bind");
  const int result = connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to);
  if (errno != EINPROGRESS) checked(result, "connect");
  loop_.add(socket_, *this);
  unsent_ = "GET " + std::string(path) +
            " HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
  flush();
}

void Link::close() {
  if (socket_ >= 0) ::close(std::exchange(socket_, -1));
  upgraded_ = blocked_ = false;
  unread_.clear();
}

void Link::lose() {
  close();
  on_lost();
}

void Link::on_ready(std::uint32_t events) {
  if (socket_ < 0) return;
  if (events & EPOLLOUT) flush();
  if (events & ~EPOLLOUT) read();
}

void Link::read() {
  static std::array<char, 1 << 16> buffer;
  const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
  if (size < 0 && errno == EAGAIN) return;
  if (size <= 0) return lose();
  std::string_view bytes(buffer.data(), size);
  std::string joined = std::exchange(unread_, {});
  if (!joined.empty()) bytes = joined.append(bytes);
  while (socket_ >= 0 && !bytes.empty()) {
    const std::size_t used = upgraded_ ? take_frame(bytes) : take_upgrade(bytes);
    if (used == 0) unread_ = std::exchange(bytes, {});
    bytes.remove_prefix(used);
  }
}

std::size_t Link::take_upgrade(std::string_view bytes) {
  constexpr std::string_view kBlankLine = "\r\n\r\n";
  const std::size_t end = bytes.find(kBlankLine);
  if (end == std::string_view::npos) return 0;
  upgraded_ = bytes.starts_with("HTTP/1.1 101");
  upgraded_ ? on_open() : lose();
  return end + kBlankLine.size();
}

std::size_t Link::take_frame(std::string_view bytes) {
  if (bytes.size() < 2) return 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  const std::size_t header = byte(1) < kSizeInTwoBytes ? 2 : byte(1) == kSizeInTwoBytes ? 4 : 10;
  if (bytes.size() < header) return 0;
  std::size_t size = header == 2 ? byte(1) : 0;
  for (std::size_t at = 2; at < header; ++at) size = size << 8 | byte(at);
  if (bytes.size() - header < size) return 0;
  const std::string_view payload = bytes.substr(header, size);
  switch (byte(0) ^ kFinal) {
    case kText:
      on_text(payload);
      break;
    case kPing:
      send_frame(kPong, payload);
      break;
    case kClose:
      lose();
      break;
    default:
      throw std::runtime_error("a frame starts with the byte " + std::to_string(byte(0)));
  }
  return header + size;
}

void Link::send_text(std::string_view text) {
  send_frame(kText, text);
}

void Link::send_frame(int opcode, std::string_view payload) {
  const auto put = [&](std::size_t byte) { unsent_ += static_cast<char>(byte); };
  put(kFinal | opcode);
  put(kMasked | std::min(payload.size(), kSizeInTwoBytes));
  if (payload.size() >= kSizeInTwoBytes) {
    put(payload.size() >> 8);
    put(payload.size());
  }
  unsent_ += kMask;
  for (std::size_t at = 0; at < payload.size(); ++at) put(payload[at] ^ kMask[at % kMask.size()]);
  flush();
}

// An error is left for the next read to find.
void Link::flush() {
  const ssize_t sent = send(socket_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
  if (sent > 0) unsent_.erase(0, sent);
  const bool blocked = !unsent_.empty();
  if (std::exchange(blocked_, blocked) != blocked) loop_.want_to_write(socket_, *this, blocked);
}

}  // namespace qiguan::load
