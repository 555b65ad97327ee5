#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>

namespace qiguan::net {

// Counts the open sockets, in all and by the client's address.
class Gate {
  using Counts = std::unordered_map<std::string, std::size_t>;

 public:
  // A socket's place in the counts, until it is destroyed.
  class Ticket {
   public:
    explicit Ticket(Gate& gate);
    Ticket(Ticket&& other) noexcept
        : gate_(std::exchange(other.gate_, nullptr)), address_(std::exchange(other.address_, nullptr)) {}
    ~Ticket();

    // False if that address has its fill. A socket is charged once; later calls are true.
    bool charge_to(const std::string& address);

   private:
    Gate* gate_;
    Counts::value_type* address_ = nullptr;
  };

  // 0 is no limit.
  explicit Gate(std::size_t most_an_address) : most_an_address_(most_an_address) {}

  std::size_t sockets() const { return sockets_; }

 private:
  std::size_t most_an_address_;
  std::size_t sockets_ = 0;
  Counts by_address_;
};

}  // namespace qiguan::net
