#pragma once

#include "server/store/cluster_status.hpp"
#include "server/store/sql.hpp"

namespace qiguan::store {

// As in LiveStore, without `listening`. They need a transaction.
ClusterStatus renew_node(Sql& sql, const Heartbeat& beat, Ms store_now);
void expel_node(Sql& sql, const std::string& node, std::int64_t beats);

// Empty for a node that is no member.
std::string generation_of(Sql& sql, const std::string& node);
std::string current_generation(Sql& sql);
bool is_current_member(Sql& sql, const std::string& node);

}  // namespace qiguan::store
