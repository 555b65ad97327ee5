#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/user.hpp"
#include "server/store/sql.hpp"

namespace qiguan::friends {

bool follows(store::Sql& sql, const std::string& user_id, const std::string& followed_id);
void set_following(store::Sql& sql, const std::string& user_id, const std::string& followed_id,
                   bool following);

struct Followed {
  User user;
  bool follows_back = false;
};

// Those whom the user follows, but for any who have blocked them.
std::vector<Followed> followed_by(store::Sql& sql, const std::string& user_id);
std::int64_t count_followed(store::Sql& sql, const std::string& user_id);

// From whom a user takes invites. `followed` are those whom that user follows.
enum class Inviters : std::uint8_t { anyone, accounts, followed, nobody };

std::string_view name_of(Inviters inviters);
std::optional<Inviters> inviters_named(std::string_view name);

Inviters inviters_of(store::Sql& sql, const std::string& user_id);
void set_inviters(store::Sql& sql, const std::string& user_id, Inviters inviters);

void erase_friendships(store::Sql& sql, const std::string& user_id);

}  // namespace qiguan::friends
