#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <utility>

#include "server/base/requester.hpp"

namespace qiguan {

// Round robin over addresses, and within an address over its users; the node itself gets every second turn.
// A requester's items come out in order, and only one at a time: the next is due after finish().
template <class Item>
class FairQueue {
 public:
  // These count items until they are finished.
  std::size_t size() const { return size_; }
  std::size_t size_of(Requester requester) const {
    const auto found = lanes_.find(requester);
    return found == lanes_.end() ? 0 : found->second.size();
  }
  std::size_t size_at_address_of(Requester requester) const {
    const auto found = addresses_.find(requester.address);
    return found == addresses_.end() ? 0 : found->second.size;
  }

  // True if that made one more item due.
  bool push(Requester requester, Item item) {
    ++size_;
    ++addresses_[requester.address].size;
    std::list<Item>& lane = lanes_[requester];
    lane.push_back(std::move(item));
    if (lane.size() > 1) return false;
    make_due(requester);
    return true;
  }

  // One must be due.
  std::pair<Requester, Item> pop() {
    const std::uint32_t address = turns_.front();
    turns_.pop_front();
    std::list<std::uint32_t>& users = addresses_.at(address).due_users;
    const Requester requester{address, users.front()};
    users.pop_front();
    if (!users.empty()) turns_.push_back(address);
    return {requester, std::move(lanes_.at(requester).front())};
  }

  // True if that made one more item due.
  bool finish(Requester requester) {
    --size_;
    if (--addresses_.at(requester.address).size == 0) addresses_.erase(requester.address);
    const auto lane = lanes_.find(requester);
    lane->second.pop_front();
    if (lane->second.empty()) {
      lanes_.erase(lane);
      return false;
    }
    make_due(requester);
    return true;
  }

 private:
  struct Address {
    std::size_t size = 0;
    std::list<std::uint32_t> due_users;
  };

  void make_due(Requester requester) {
    std::list<std::uint32_t>& users = addresses_.at(requester.address).due_users;
    users.push_back(requester.user);
    if (users.size() > 1) return;
    const bool skips_ahead = requester.is_node() && !turns_.empty();
    turns_.insert(skips_ahead ? turns_.begin() + 1 : turns_.end(), requester.address);
  }

  std::size_t size_ = 0;
  std::map<Requester, std::list<Item>> lanes_;
  std::map<std::uint32_t, Address> addresses_;
  std::deque<std::uint32_t> turns_;  // the addresses that have a user due
};

}  // namespace qiguan
