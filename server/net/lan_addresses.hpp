#pragma once

#include <string>
#include <vector>

namespace qiguan::net {

// This machine's IPv4 addresses that others may be able to reach.
std::vector<std::string> lan_addresses();

}  // namespace qiguan::net
