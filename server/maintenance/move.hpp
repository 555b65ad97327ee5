#pragma once

#include <ostream>

#include "server/maintenance/data_folder.hpp"
#include "server/store/address.hpp"

namespace qiguan::maintenance {

// Copies a stopped embedded site, which stays as it is, into an empty Redis and MySQL. Reports each step on
// `out`. After a failure, which throws with the cause, it can be run again.
void move_site(const DataFolder& site, const store::Address& redis, const store::Address& mysql,
               std::ostream& out);

}  // namespace qiguan::maintenance
