#pragma once

#include <string>

#include "server/app/settings.hpp"
#include "server/maintenance/library_import.hpp"

// The commands that work on a site's stores. They throw with the cause of a failure.

namespace qiguan::app {

void run_set_admin(const Settings& settings, const std::string& account, bool admin);
// False if a file or a game failed.
bool run_library_import(const Settings& settings, const maintenance::LibraryImport& request);
void run_backup(const Settings& settings, const std::string& file, bool replace);
void run_restore(const Settings& settings, const std::string& file, bool replace);
void run_move(const Settings& settings);

}  // namespace qiguan::app
