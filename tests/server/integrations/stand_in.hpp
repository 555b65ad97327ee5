#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace qiguan::testing {

// A server on loopback that answers each line it is sent with what `answer` gives, if anything.
class StandIn {
 public:
  using Answer = std::function<std::string(const std::string& line)>;

  StandIn(std::string greeting, Answer answer) : greeting_(std::move(greeting)), answer_(std::move(answer)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_, generic, size) != 0 || listen(listener_, 4) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
      throw std::runtime_error("can't listen on loopback");
    }
    address_ = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    thread_ = std::thread([this] {
      for (int peer = 0; (peer = accept(listener_, nullptr, nullptr)) >= 0; close(peer)) serve(peer);
    });
  }

  ~StandIn() {
    stop();
    close(listener_);
  }

  const std::string& address() const { return address_; }

  // Gives the lines that it heard. From then on it refuses connections.
  const std::vector<std::string>& stop() {
    shutdown(listener_, SHUT_RDWR);
    if (thread_.joinable()) thread_.join();
    return heard_;
  }

 private:
  void serve(int peer) {
    const auto say = [&](std::string_view words) { send(peer, words.data(), words.size(), MSG_NOSIGNAL); };
    say(greeting_);
    std::string line;
    for (char byte = 0; recv(peer, &byte, 1, 0) == 1;) {
      line += byte;
      if (!line.ends_with("\r\n")) continue;
      say(answer_(heard_.emplace_back(line, 0, line.size() - 2)));
      line.clear();
    }
  }

  int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  std::string greeting_;
  Answer answer_;
  std::string address_;
  std::vector<std::string> heard_;
  std::thread thread_;
};

}  // namespace qiguan::testing
