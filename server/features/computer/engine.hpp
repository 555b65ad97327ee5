#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/bots/bots.hpp"
#include "common/game/game.hpp"
#include "server/features/computer/evaluation.hpp"
#include "server/features/computer/uci_engine.hpp"

namespace qiguan::computer {

struct Question {
  bots::Situation situation;  // with its rule and start spelt out
  int level = 0;              // of the bot whose move is wanted; 0 asks for the truth
  std::uint64_t seed = 0;
  // The built-in engine counts a thousand nodes as a millisecond.
  Ms effort_ms = 0;
  std::vector<std::string> excluded;  // moves not to consider, unless there is no other
};

// What one thread searches with: the external engine where that applies and works, else the built-in one.
class Engine {
 public:
  explicit Engine(ExternalEngine external = {}) : settings_(std::move(external)) {}

  // Starts the external engine, if there is one, so that the log tells at once whether it works.
  void warm_up() { external(); }
  // Throws Refusal if one of the question's moves is illegal.
  Evaluation answer(const Question& question, const std::function<bool()>& should_stop);

 private:
  UciEngine* external();
  void retire_external(const char* cause);
  std::optional<bots::Analysis> ask_external(const Question& question, game::Game& game,
                                             const std::function<bool()>& should_stop);
  bots::Analysis ask_built_in(const Question& question, const std::function<bool()>& should_stop);

  ExternalEngine settings_;
  std::optional<UciEngine> external_;
  std::chrono::steady_clock::time_point next_start_;
  std::optional<bots::Analyst> analyst_;  // made when first needed, for the size of its table
};

}  // namespace qiguan::computer
