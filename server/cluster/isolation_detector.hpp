#pragma once

#include <functional>
#include <string>

#include "server/cluster/membership.hpp"
#include "server/store/database.hpp"

namespace qiguan::cluster {

// A node without the live store can't tell whether all nodes are, and battles pause, or it alone is, and its
// players' clocks run elsewhere. So nodes note in the database whom they have seen go, and it looks there.
class IsolationDetector final : private Membership::Listener {
 public:
  // `send_away` is called again and again for as long as clients are better off on another node.
  IsolationDetector(Loop& loop, Clock& clock, store::Database& database, Membership& membership,
                    std::function<void()> send_away);

 private:
  void on_outage(Ms since) override;
  void on_return(bool lost_data) override;
  void on_lapsed(const std::string& node) override;
  Task<> note(std::string node);
  Task<> check();

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  Membership& membership_;
  std::function<void()> send_away_;
  Ms down_since_ = 0;
  bool checking_ = false;
  Alarm next_check_;
};

}  // namespace qiguan::cluster
