#include "server/moderation/reports.hpp"

#include "server/base/random.hpp"
#include "server/store/moderation_table.hpp"

namespace qiguan::moderation {

Task<std::string> Reports::file(User reporter, std::string address, std::string user_id, std::string room_id,
                                std::string reason) {
  co_await throttle_.take("reports by " + reporter.id, 10, kHourMs);
  co_await throttle_.take("reports from " + address, 100, kHourMs);
  const std::vector<chat::Message> lines = co_await chat_.recent(std::move(room_id));
  const Ms now = clock_.wall_ms();
  const store::Report report{new_id(now), {reporter}, {{user_id}}, reason, encode(lines), now};
  co_await database_.write([&](store::Sql& sql) {
    if (!find_user(sql, user_id)) throw store::no_such_user();
    add_report(sql, report);
  });
  co_return report.id;
}

}  // namespace qiguan::moderation
