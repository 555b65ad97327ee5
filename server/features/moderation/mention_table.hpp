#pragma once

#include <string>
#include <string_view>

#include "server/base/user.hpp"
#include "server/store/sql.hpp"

namespace qiguan::moderation {

// A user whom a report or the audit log mentions. Writing needs only the id.
struct Mention {
  User user;  // once deleted, with the name that they had when last mentioned
  bool deleted = false;
};

// Does nothing for an id that is no user's, or no longer.
void record_name(store::Sql& sql, const std::string& user_id);

// The parts of a query that read_mention() needs.
std::string join_mention(std::string_view alias, std::string_view id_column);
std::string mention_columns(std::string_view alias);
Mention read_mention(store::Row& row);
// After an id that is known to be a user's, even if nothing else is left of them.
Mention read_party(store::Row& row);

}  // namespace qiguan::moderation
