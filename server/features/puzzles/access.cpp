#include "server/features/puzzles/access.hpp"

#include <algorithm>

#include "server/features/clubs/membership.hpp"
#include "server/features/puzzles/stock.hpp"

namespace qiguan::puzzles {

PuzzleSet get_visible_set(store::Sql& sql, const std::string& set_id, const std::string& user_id) {
  PuzzleSet set = get_set(sql, set_id);
  const auto is_theirs = [&](const Homework& homework) {
    return clubs::role_in(sql, homework.club_id, user_id).has_value();
  };
  if (set.owner_id != user_id && std::ranges::none_of(homework_with(sql, set_id), is_theirs))
    throw no_such_set();
  return set;
}

MadePuzzle get_visible_puzzle(store::Sql& sql, const PuzzleId& id, const std::string& user_id) {
  if (has_puzzles(id.collection)) return {id, "", Stock::of(id.collection).at(id.number)};
  MadePuzzle made = get_puzzle(sql, id);
  if (id.collection != user_id) get_visible_set(sql, id.collection, user_id);
  return made;
}

}  // namespace qiguan::puzzles
