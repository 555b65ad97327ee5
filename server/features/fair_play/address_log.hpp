#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/user.hpp"
#include "server/store/database.hpp"

namespace qiguan::fair_play {

// Where accounts have lately logged in from. It is written in batches behind the logins, and may miss some
// while the database is down.
class AddressLog {
 public:
  static constexpr Ms kKeptMs = 90 * kDayMs;
  static constexpr std::size_t kMaxUnsaved = 10'000;

  AddressLog(Loop& loop, const Clock& clock, store::Database& database)
      : loop_(loop), clock_(clock), database_(database) {}

  void note(const std::string& user_id, const std::string& address);
  // Throws Unavailable.
  Task<> purge();

 private:
  Task<> save();

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  std::set<std::pair<std::string, std::string>> unsaved_;  // user id and address
  bool saving_ = false;
};

struct Neighbour {
  User user;
  std::int64_t addresses = 0;  // that the two share
  Ms seen_on = 0;              // the latest day at one of those
};

// The other accounts at the user's latest addresses, those who share the most first.
std::vector<Neighbour> neighbours_of(store::Sql& sql, const std::string& user_id);

void erase_addresses(store::Sql& sql, const std::string& user_id);

}  // namespace qiguan::fair_play
