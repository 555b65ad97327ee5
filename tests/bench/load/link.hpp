#pragma once

#include <string>
#include <string_view>

#include "tests/bench/load/loop.hpp"

namespace qiguan::load {

// The client's end of a WebSocket to 127.0.0.1. It can be opened again and again.
class Link : public Source {
 public:
  explicit Link(Loop& loop) : loop_(loop) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() override { close(); }

 protected:
  void open(std::uint32_t from_address, int port, std::string_view path);
  void close();
  void send_text(std::string_view text);

  virtual void on_open() = 0;
  virtual void on_text(std::string_view text) = 0;
  virtual void on_lost() = 0;

 private:
  void on_ready(std::uint32_t events) override;
  void read();
  // These two give the number of bytes that they used: 0 while their part is incomplete.
  std::size_t take_upgrade(std::string_view bytes);
  std::size_t take_frame(std::string_view bytes);
  void send_frame(int opcode, std::string_view payload);
  void flush();
  void lose();

  Loop& loop_;
  int socket_ = -1;
  bool upgraded_ = false;
  bool blocked_ = false;
  std::string unread_;
  std::string unsent_;
};

}  // namespace qiguan::load
