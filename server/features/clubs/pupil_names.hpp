#pragma once

#include <string>

#include "server/store/sql.hpp"

namespace qiguan::clubs {

struct PupilNames {
  std::string account;
  std::string nickname;
};

// Both are free. They are the pupil's own name as far as they can be, else that and some digits.
PupilNames free_names_for(store::Sql& sql, const std::string& name);

// Whether a pupil may show under this name although it may not be theirs alone: two classes may each have a
// 张伟, but nobody passes for a user who registered by themselves.
bool may_share_name(store::Sql& sql, const std::string& name);

}  // namespace qiguan::clubs
