#pragma once

#include <set>
#include <string>

#include "server/base/refusal.hpp"

namespace qiguan {

// A user's clubs, as far as they decide with whom the user may deal.
struct Affiliation {
  std::set<std::string> club_ids;
  std::string kept_to;  // the club outside which a pupil meets nobody; empty for all other users

  bool operator==(const Affiliation&) const = default;
};

// Whether two users may chat, invite each other or be paired. Every such path asks this.
inline bool may_meet(const Affiliation& one, const Affiliation& other) {
  return (one.kept_to.empty() || other.club_ids.contains(one.kept_to)) &&
         (other.kept_to.empty() || one.club_ids.contains(other.kept_to));
}

inline Refusal kept_to_club() {
  return {Code::forbidden, "A pupil who is kept to their club deals only with its members.", "kept_to_club"};
}

inline void require_may_meet(const Affiliation& one, const Affiliation& other) {
  if (!may_meet(one, other)) throw kept_to_club();
}

// For what a user joins among others, such as a tournament. `club_id` is empty if that is no club's.
inline void require_may_enter(const Affiliation& user, const std::string& club_id) {
  if (!user.kept_to.empty() && user.kept_to != club_id) throw kept_to_club();
}

}  // namespace qiguan
