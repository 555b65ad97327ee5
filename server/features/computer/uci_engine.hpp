#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "common/bots/bots.hpp"
#include "server/features/computer/child_process.hpp"
#include "server/features/computer/options.hpp"

namespace qiguan::computer {

// Another program that plays xiangqi over UCI. It blocks, so it is not for the loop. If the program exits,
// hangs or makes no sense, std::runtime_error is thrown, with its remarks, and the object is of no more use.
class UciEngine {
 public:
  struct Answer {
    bots::Analysis analysis;
    bool scored = false;  // it gave an exact score, not only bounds
  };

  explicit UciEngine(const ExternalEngine& settings);

  // Printable ASCII.
  const std::string& name() const { return name_; }

  // Needs a start position, and a game that is not over. The line is in ICCS and not empty, but nobody has
  // checked that it is legal.
  // Any `moves` are the only ones to consider.
  Answer search(const bots::Situation& situation, const std::vector<std::string>& moves, Ms time_ms,
                const std::function<bool()>& should_stop);

  // The last that it wrote outside the protocol or to standard error, since its start or the last search
  // began. It is a clause to end a message with, or empty.
  std::string remarks();

 private:
  using Words = std::vector<std::string>;

  void introduce(const UciOptions& chosen);
  Answer ask(const std::string& commands, Ms time_ms, const std::function<bool()>& should_stop);
  Words hear_line(std::chrono::milliseconds wait);
  // Gives the first line that starts with the word `last`, and shows `hear` those before it.
  Words await(const std::string& last, Ms time_ms, const std::function<void(const Words&)>& hear = nullptr,
              std::function<bool()> should_stop = nullptr);
  int find_first_rank();

  ChildProcess process_;
  Ms patience_ms_;
  std::string name_ = "unnamed";
  int first_rank_ = 0;
  std::deque<std::string> remarks_;
};

}  // namespace qiguan::computer
