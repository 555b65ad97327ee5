#pragma once

#include "server/base/user.hpp"
#include "server/store/sql.hpp"

namespace qiguan::store {

// From the columns id, name, avatar, guest.
inline User read_user(Row& row) {
  return {row.text(), row.text(), row.text(), row.number() != 0};
}

}  // namespace qiguan::store
