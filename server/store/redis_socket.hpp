#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/base/task.hpp"
#include "server/store/address.hpp"

namespace qiguan::store {

// The bytes to and from one Redis, over TCP or TLS. It connects anew with each open().
class RedisSocket {
 public:
  // Called in later turns of the loop, and never for a connection that was closed.
  class Listener {
   public:
    // It has connected, or has written all that it was given.
    virtual void on_writable() = 0;
    virtual void on_input(std::string_view bytes) = 0;
    virtual void on_failure(const std::string& cause) = 0;

   protected:
    ~Listener() = default;
  };

  RedisSocket(Loop& loop, TlsOptions tls, Listener& listener);
  RedisSocket(const RedisSocket&) = delete;
  RedisSocket& operator=(const RedisSocket&) = delete;
  ~RedisSocket();

  void open(const Endpoint& endpoint);
  void close();
  bool is_open() const { return wire_ != nullptr; }

  // Has on_writable() called, unless that is to come anyway.
  void await_writable();
  // Only from on_writable(). Takes the bytes, and leaves an empty buffer to reuse.
  void write(std::string& bytes);
  // For when it is given up for saying nothing.
  std::string cause_of_silence() const;

 private:
  struct Wire;
  struct Shared;

  Loop& loop_;
  Listener& listener_;
  std::unique_ptr<Shared> shared_;
  std::shared_ptr<Wire> wire_;
};

}  // namespace qiguan::store
