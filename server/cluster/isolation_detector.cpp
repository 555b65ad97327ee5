#include "server/cluster/isolation_detector.hpp"

#include "server/store/node_table.hpp"

namespace qiguan::cluster {
namespace {

constexpr Ms kCheckEveryMs = 500;
// Without either store for this long, the fault is most likely this node's.
constexpr Ms kBothStoresDownMs = 15 * kSecondMs;

}  // namespace

IsolationDetector::IsolationDetector(Loop& loop, Clock& clock, store::Database& database,
                                     Membership& membership, std::function<void()> send_away)
    : loop_(loop),
      clock_(clock),
      database_(database),
      membership_(membership),
      send_away_(std::move(send_away)),
      next_check_(clock, [this] { spawn(loop_, check()); }) {
  membership.add_listener(*this, Membership::Rank::isolation_detector);
}

void IsolationDetector::on_outage(Ms) {
  down_since_ = clock_.now_ms();
  if (!membership_.has_left()) next_check_.set_in(kCheckEveryMs);
}

void IsolationDetector::on_return(bool) {
  next_check_.cancel();
}

void IsolationDetector::on_lapsed(const std::string& node) {
  spawn(loop_, store::if_possible(note(node)));
}

Task<> IsolationDetector::note(std::string node) {
  const Ms now = clock_.wall_ms();
  co_await database_.write([&](store::Sql& sql) { note_expulsion(sql, node, now); });
}

Task<> IsolationDetector::check() {
  next_check_.set_in(kCheckEveryMs);
  if (!database_.is_up() && membership_.had_peers() && clock_.now_ms() - down_since_ > kBothStoresDownMs)
    send_away_();
  if (!database_.is_up() || std::exchange(checking_, true)) co_return;
  const std::string node = membership_.node();
  bool expelled = false;
  try {
    expelled = co_await database_.read([&](store::Sql& sql) { return was_expelled(sql, node); });
  } catch (const Unavailable&) {
    // The next check may tell.
  }
  checking_ = false;
  if (!expelled) co_return;
  membership_.report_expulsion(node);
  if (!membership_.is_up()) send_away_();
}

}  // namespace qiguan::cluster
