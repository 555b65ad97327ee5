#include "server/cluster/exile.hpp"

#include "server/store/node_table.hpp"

namespace qiguan::cluster {
namespace {

constexpr Ms kLookEveryMs = 500;
// Without either store for this long, the fault is most likely this node's.
constexpr Ms kPatienceWithBothMs = 15 * kSecondMs;

}  // namespace

Exile::Exile(Loop& loop, Clock& clock, store::Database& database, Membership& membership,
             std::function<void()> send_away)
    : loop_(loop),
      clock_(clock),
      database_(database),
      membership_(membership),
      send_away_(std::move(send_away)),
      next_look_(clock, [this] { spawn(loop_, look()); }) {
  membership.add_listener(*this);
}

void Exile::on_outage(Ms) {
  down_since_ = clock_.now_ms();
  if (!membership_.has_left()) next_look_.set_in(kLookEveryMs);
}

void Exile::on_return(bool) {
  next_look_.cancel();
}

void Exile::on_lapsed(const std::string& node) {
  spawn(loop_, store::if_possible(note(node)));
}

Task<> Exile::note(std::string node) {
  const Ms now = clock_.wall_ms();
  co_await database_.write([&](store::Sql& sql) { note_expulsion(sql, node, now); });
}

Task<> Exile::look() {
  next_look_.set_in(kLookEveryMs);
  if (!database_.is_up() && membership_.had_peers() && clock_.now_ms() - down_since_ > kPatienceWithBothMs)
    send_away_();
  if (!database_.is_up() || std::exchange(looking_, true)) co_return;
  const std::string node = membership_.node();
  bool expelled = false;
  try {
    expelled = co_await database_.read([&](store::Sql& sql) { return was_expelled(sql, node); });
  } catch (const Unavailable&) {
    // The next look may tell.
  }
  looking_ = false;
  if (!expelled) co_return;
  membership_.report_expulsion(node);
  if (!membership_.is_up()) send_away_();
}

}  // namespace qiguan::cluster
