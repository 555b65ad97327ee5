#include "server/cluster/roster.hpp"

namespace qiguan::cluster {

Roster::Roster(Loop& loop, store::LiveStore& live, Membership& membership)
    : loop_(loop), live_(live), membership_(membership) {
  membership.add_listener(*this, Membership::Rank::roster);
}

void Roster::put(std::string roster, std::string key, std::string value) {
  if (!membership_.is_up()) return;
  spawn(loop_,
        confirm(live_.roster_put(std::move(roster), {std::move(key), membership_.node(), std::move(value)})));
}

void Roster::drop(std::string roster, std::string key) {
  if (membership_.is_up())
    spawn(loop_, confirm(live_.roster_drop(std::move(roster), std::move(key), membership_.node())));
}

void Roster::on_return(bool) {
  spawn(loop_, confirm(live_.roster_drop_all(membership_.node())));
  for (const auto& put_all : rewriters_) put_all();
}

Task<> Roster::confirm(Task<> change) {
  try {
    co_await std::move(change);
  } catch (const Unavailable&) {
    membership_.report_failure();
  }
}

}  // namespace qiguan::cluster
