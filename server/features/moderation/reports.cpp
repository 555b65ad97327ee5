#include "server/features/moderation/reports.hpp"

#include "server/base/random.hpp"
#include "server/features/accounts/account_table.hpp"

namespace qiguan::moderation {

Task<std::string> Reports::file(User reporter, std::string address, std::string user_id, std::string room_id,
                                std::string reason) {
  co_await throttle_.take("reports by " + reporter.id, 10, kHourMs);
  co_await throttle_.take("reports from " + address, 100, kHourMs);
  const std::vector<chat::Message> lines = co_await chat_.recent(std::move(room_id));
  const Ms now = clock_.wall_ms();
  const Report report{new_id(now), Mention{reporter}, Mention{User{user_id}}, reason, encode(lines), now};
  co_await database_.write([&](store::Sql& sql) {
    if (!accounts::find_user(sql, user_id)) throw accounts::no_such_user();
    add_report(sql, report);
  });
  co_return report.id;
}

Task<Page<Report>> Reports::list(bool resolved, PageRequest page) {
  constexpr std::size_t kMostOnAPage =
      5;  // each can hold 50 long lines of chat, and a page must fit a connection's queue
  page.limit = std::min(page.limit, kMostOnAPage);
  co_return co_await database_.read([&](store::Sql& sql) { return list_reports(sql, resolved, page); });
}

std::vector<chat::Message> Reports::chat_shown_to(const delivery::OnlineUser& admin,
                                                  const Report& report) const {
  std::vector<chat::Message> lines = chat::decode_messages(report.chat);
  // Or an admin could read their own watchers by reporting them.
  if (const rooms::RoomView own_room = rooms_.held(admin.room_id);
      own_room && chat::is_rated_battle(*own_room))
    std::erase_if(lines, [](const chat::Message& line) { return line.channel == chat::Channel::watchers; });
  return lines;
}

}  // namespace qiguan::moderation
