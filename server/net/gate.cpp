#include "server/net/gate.hpp"

#include "server/base/metrics.hpp"

namespace qiguan::net {

Gate::Ticket::Ticket(Gate& gate) : gate_(&gate) {
  ++gate.sockets_;
  ++metrics().now.sockets;
}

Gate::Ticket::~Ticket() {
  if (!gate_) return;
  --gate_->sockets_;
  --metrics().now.sockets;
  if (address_ && --address_->second == 0) gate_->by_address_.erase(gate_->by_address_.find(address_->first));
}

bool Gate::Ticket::charge_to(const std::string& address) {
  if (address_ || gate_->most_an_address_ == 0) return true;
  Counts::value_type& entry = *gate_->by_address_.try_emplace(address).first;
  if (entry.second == gate_->most_an_address_) return false;
  ++entry.second;
  address_ = &entry;
  return true;
}

}  // namespace qiguan::net
