#pragma once

#include <string_view>

#include "server/store/sql.hpp"

namespace qiguan::store {

// Runs the files of sql/FOLDER that this database has not seen. One from a newer version is refused
// untouched.
void migrate(Sql& sql, std::string_view folder);

}  // namespace qiguan::store
