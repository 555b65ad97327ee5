#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/sim/machine.hpp"
#include "tests/sim/referee.hpp"

namespace qiguan::sim {

// Runs tournaments among the players, who go on with their other games too. Each request has a connection of
// its own and waits for no other, so that nodes race each other.
class Arbiter {
 public:
  Arbiter(World& world, Referee& referee, std::deque<Machine>& machines, std::string token,
          std::vector<std::string> player_ids);

  void go_home() { has_gone_ = true; }

 private:
  using Json = nlohmann::json;
  using OnSuccess = std::function<void(const Json&)>;

  void tick();
  void act_on(const Json& tournament);
  void ask(const std::string& verb, Json fields, OnSuccess on_success = nullptr);

  World& world_;
  Referee& referee_;
  std::deque<Machine>& machines_;
  std::string token_;
  std::vector<std::string> player_ids_;
  std::string tournament_id_;
  std::deque<std::shared_ptr<Socket>> sockets_;  // one for each request so far
  bool has_gone_ = false;
};

}  // namespace qiguan::sim
