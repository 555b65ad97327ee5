#pragma once

#include "server/features/site/options.hpp"
#include "server/rpc/client_files.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::site {

// Puts the site's identity into the client's page and manifest, and adds the operator's files. Throws
// std::runtime_error, with the setting's name, for a file that won't do.
void brand_client(const Identity& identity, rpc::ClientFiles& client);

void write_identity(rpc::JsonWriter& out, const Identity& identity);

}  // namespace qiguan::site
