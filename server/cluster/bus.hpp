#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "server/store/live_store.hpp"

namespace qiguan::cluster {

inline constexpr const char* kBroadcastChannel = "hall";

// How nodes talk, always through the live store. A message can be lost but never overtakes another, and its
// sender does not get it. messages.hpp gives messages their types.
class Bus {
 public:
  using Handler = std::function<void(const std::string& from, std::string_view payload)>;

  Bus(store::LiveStore& live, std::string node);
  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;
  ~Bus() { live_.subscriptions().on_message = nullptr; }

  const std::string& node() const { return node_; }
  void rename(std::string node);

  // Throws std::logic_error if the topic is taken.
  void on(std::string_view topic, Handler handler);
  std::string envelope(std::string_view topic, std::string_view payload) const;
  void publish(const std::string& channel, std::string_view topic, std::string_view payload);
  Task<> catch_up() { return live_.subscriptions().catch_up(); }

 private:
  void receive(std::string_view message);

  store::LiveStore& live_;
  std::string node_;
  std::map<std::string, Handler, std::less<>> handlers_;
};

}  // namespace qiguan::cluster
