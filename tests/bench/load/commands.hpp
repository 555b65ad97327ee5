#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "tests/bench/load/audience.hpp"
#include "tests/bench/load/site.hpp"
#include "tests/bench/load/table.hpp"

namespace qiguan::load {

// What the harness can ask of this process. Each takes a JSON object, and gives the inside of one.
class Commands {
 public:
  explicit Commands(const Message& settings);

  Loop& loop() { return target_.loop; }
  std::string run(const Message& command);

 private:
  std::string open_tables(const Message& command);
  std::string play_moves(const Message& command);
  std::string add_guests(const Message& command);
  std::string add_watchers(const Message& command);
  std::string stir_watchers(const Message& command);
  std::string await_watchers(const Message& command);
  std::string add_followers(const Message& command);
  std::string await_followers(const Message& command);
  std::string populate_site(const Message& command);
  std::string stir_site(const Message& command);
  std::string take_traffic();
  std::string await_returns();
  std::string list_games(const Message& command) const;
  const Script& script(int table);

  Target target_;
  int plies_;
  std::map<int, Script> scripts_;
  std::deque<Table> tables_;
  std::deque<Client> guests_;
  std::optional<Audience> audience_;
  Site site_{target_};
  // By all who follow a tournament.
  std::int64_t boards_heard_ = 0;
  std::int64_t ends_heard_ = 0;
  std::int64_t changes_heard_ = 0;
};

}  // namespace qiguan::load
