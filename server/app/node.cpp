#include "server/app/node.hpp"

#include <spdlog/spdlog.h>

namespace qiguan::app {

Node::Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
           store::Database::Opener open_database, Settings settings)
    : settings_(std::move(settings)),
      core_(loop, clock, live, database, settings_),
      modules_(core_, std::move(open_database), settings_),
      metrics_feed_([this] { count_rooms(); }) {
  core_.membership.add_listener(*this);
}

Task<> Node::start() {
  co_await core_.registry.start();
  co_await core_.membership.join();
  co_await core_.recovery_audit.start();
}

Task<> Node::leave() {
  try {
    co_await core_.membership.leave();
  } catch (const Unavailable& error) {
    spdlog::warn("The rooms were not handed over, and go on when the lease has lapsed. {}", error.what());
  }
}

Task<> Node::finish() {
  try {
    co_await core_.archiver.flush();
  } catch (const Unavailable& error) {
    spdlog::warn("The archive will catch up from the live store. {}", error.what());
  }
}

// The backlog is the whole cluster's, so one node reports it.
void Node::on_cluster_status(const store::ClusterStatus& status) {
  metrics().now.archive_backlog =
      core_.membership.leader() == core_.bus.node() ? static_cast<std::int64_t>(status.backlog) : 0;
}

void Node::count_rooms() {
  auto& levels = metrics().now.rooms;
  std::vector<std::int64_t> counts(levels.size());
  core_.rooms.owned().for_each(
      [&](const rooms::Room& room) { ++counts[static_cast<std::size_t>(room.status)]; });
  std::ranges::copy(counts, levels.begin());
}

}  // namespace qiguan::app
