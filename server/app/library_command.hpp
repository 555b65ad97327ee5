#pragma once

#include <string>
#include <vector>

#include "server/app/settings.hpp"

namespace qiguan::app {

struct LibraryImport {
  std::vector<std::string> paths;  // files, and folders to search through
  std::string owner_account;       // empty: the games are the site's own
  bool is_private = false;
};

// `qiguan library import`. Gives the exit status: 1 if anything failed.
int run_library_import(const Settings& settings, const LibraryImport& request);

}  // namespace qiguan::app
