#pragma once

#include <memory>

#include "server/base/clock.hpp"
#include "server/store/address.hpp"
#include "server/store/live_store.hpp"
#include "server/store/redis_replicas.hpp"

namespace qiguan::store {

// It connects with the first renew().
std::unique_ptr<LiveStore> make_redis_store(Loop& loop, Clock& clock, const Address& address,
                                            ReplicaWait wait = {});

}  // namespace qiguan::store
