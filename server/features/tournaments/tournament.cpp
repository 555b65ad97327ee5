#include "server/features/tournaments/tournament.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "server/base/refusal.hpp"

namespace qiguan::tournaments {
namespace {

std::vector<const Entry*> in_order_of_entry(const std::vector<Entry>& entries) {
  std::vector<const Entry*> sorted;
  sorted.reserve(entries.size());
  for (const Entry& entry : entries) sorted.push_back(&entry);
  std::ranges::sort(sorted, {}, &Entry::number);
  return sorted;
}

std::vector<const Entry*> active_members(const std::vector<Entry>& entries, std::string_view team) {
  std::vector<const Entry*> members;
  for (const Entry& entry : entries) {
    if (entry.team == team && entry.is_active()) members.push_back(&entry);
  }
  std::ranges::sort(members, {}, &Entry::number);
  return members;
}

}  // namespace

bool Summary::has_arbiter(std::string_view user_id) const {
  return std::ranges::find(arbiters, user_id, &User::id) != arbiters.end();
}

const Entry* Tournament::find_entry(std::string_view user_id) const {
  const auto found =
      std::ranges::find_if(entries, [&](const Entry& entry) { return entry.user.id == user_id; });
  return found == entries.end() ? nullptr : &*found;
}

Entry* Tournament::find_entry(std::string_view user_id) {
  return const_cast<Entry*>(std::as_const(*this).find_entry(user_id));
}

Entry& Tournament::entry_of(std::string_view user_id) {
  Entry* entry = find_entry(user_id);
  if (!entry) throw Refusal(Code::not_found, "That user has not entered this tournament.");
  return *entry;
}

const Round& Tournament::round_at(int number) const {
  if (number < 1 || number > std::ssize(rounds))
    throw Refusal(Code::not_found, "That round has not started.");
  return rounds[number - 1];
}

const Board& Tournament::board_at(BoardNumber number) const {
  const std::vector<Board>& all = round_at(number.round).boards;
  if (number.board < 1 || number.board > std::ssize(all))
    throw Refusal(Code::not_found, "That round has no such board.");
  return all[number.board - 1];
}

Board& Tournament::board_at(BoardNumber number) {
  return const_cast<Board&>(std::as_const(*this).board_at(number));
}

std::vector<std::string> Tournament::teams() const {
  std::vector<std::string> names;
  for (const Entry* entry : in_order_of_entry(entries)) {
    if (!entry->team.empty() && std::ranges::find(names, entry->team) == names.end())
      names.push_back(entry->team);
  }
  return names;
}

const Entry* Tournament::captain_of(std::string_view team) const {
  const std::vector<const Entry*> members = active_members(entries, team);
  return members.empty() ? nullptr : members.front();
}

std::vector<const Entry*> Tournament::lineup_of(std::string_view team) const {
  std::vector<const Entry*> members = active_members(entries, team);
  std::ranges::stable_sort(members, {},
                           [](const Entry* entry) { return std::pair(entry->lineup == 0, entry->lineup); });
  if (std::ssize(members) > settings.team_size) members.resize(settings.team_size);
  return members;
}

void sort_by_seed(Tournament& tournament) {
  const bool by_rating = tournament.settings.seeding == Seeding::rating;
  std::ranges::sort(tournament.entries, {}, [by_rating](const Entry& entry) {
    return std::tuple(entry.late, by_rating && !entry.late ? -entry.rating : 0, entry.number);
  });
}

}  // namespace qiguan::tournaments
