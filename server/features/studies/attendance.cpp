#include "server/features/studies/attendance.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

namespace qiguan::studies {
namespace {

std::string attendance_journal(const std::string& study_id) {
  return "study-attendance:" + study_id;
}

}  // namespace

void Attendance::note(const std::string& study_id, const User& user) {
  constexpr Rate kOfUser{.burst = 1, .every_ms = 15 * kSecondMs};
  const Ms now_ms = clock_.now_ms();
  if (!notes_.of(study_id + user.id, now_ms).take(kOfUser, now_ms)) return;
  const std::string line =
      nlohmann::json::array({clock_.wall_ms(), user.id, user.name, user.avatar, user.guest}).dump();
  spawn(loop_, store::if_possible(
                   live_.journal_add(attendance_journal(study_id), line, kMaxHeartbeats, kPresentMs)));
}

Task<std::vector<User>> Attendance::present(std::string study_id) {
  std::vector<std::string> lines = co_await live_.journal(attendance_journal(study_id));
  std::ranges::reverse(lines);
  std::vector<User> users;
  std::set<std::string> ids;
  for (const std::string& line : lines) {
    const nlohmann::json heartbeat = nlohmann::json::parse(line);
    const User user{heartbeat.at(1), heartbeat.at(2), heartbeat.at(3), heartbeat.at(4)};
    if (clock_.wall_ms() - heartbeat.at(0).get<Ms>() <= kPresentMs && ids.insert(user.id).second)
      users.push_back(user);
  }
  std::ranges::sort(users, {}, &User::name);
  co_return users;
}

}  // namespace qiguan::studies
