#pragma once

#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace qiguan::maintenance {

struct LibraryImport {
  std::vector<std::string> paths;  // files, and folders to search through
  std::string owner_account;       // empty: the games are the site's own
  bool is_private = false;
};

// Prints what failed and the totals, and says whether all went well. Throws with the cause if it can't go on.
bool import_into_library(store::Database::Opener open_database, const LibraryImport& request, Ms now_ms);

}  // namespace qiguan::maintenance
