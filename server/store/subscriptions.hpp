#pragma once

#include <functional>
#include <string>

#include "server/base/task.hpp"

namespace qiguan::store {

inline std::string node_channel(const std::string& node) {
  return "node:" + node;
}

inline std::string room_channel(const std::string& room_id) {
  return "room:" + room_id;
}

// Messages arrive in the order in which the store took them, over all channels. While the store is out of
// reach they are lost; the subscriptions are not.
class Subscriptions {
 public:
  virtual ~Subscriptions() = default;

  std::function<void(const std::string& message)> on_message;

  virtual void add(const std::string& channel) = 0;
  virtual void remove(const std::string& channel) = 0;
  // Done when each add() so far holds, and all that was published so far has arrived. Throws Unavailable.
  virtual Task<> catch_up() = 0;
};

}  // namespace qiguan::store
