#pragma once

#include "server/protocol/session.hpp"

// The requests that keep the library in order; see Route::read.

namespace qiguan::protocol::requests {

Task<> library_rename(Call& call, const Fields& fields);
Task<> admin_library(Call& call, const Fields& fields);
Task<> admin_clear_library(Call& call, const Fields& fields);

}  // namespace qiguan::protocol::requests
