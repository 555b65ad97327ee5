#include "server/features/privacy/activity_table.hpp"

#include <limits>

#include "server/store/paging.hpp"

namespace qiguan::privacy {
namespace {

constexpr std::int64_t kMaxScanned = 5'000;
constexpr std::int64_t kErasedAtOnce = 1'000;

std::vector<store::Row> candidates(store::Sql& sql, const ActivitySearch& search, std::int64_t limit) {
  const std::string select =
      "SELECT id, created_at, kind, user_id, name, address, place, said FROM activity_log WHERE ";
  const std::string rest = "id < ? ORDER BY id DESC LIMIT ?";
  const std::int64_t before =
      store::read_cursor(search.page.cursor, std::numeric_limits<std::int64_t>::max()).first;
  if (!search.user_id.empty())
    return sql.run(select + "user_id = ? AND " + rest, {search.user_id, before, limit});
  if (!search.address.empty())
    return sql.run(select + "address = ? AND " + rest, {search.address, before, limit});
  return sql.run(select + rest, {before, limit});
}

}  // namespace

void add_activities(store::Sql& sql, std::span<const Activity> activities) {
  store::Values values;
  for (const Activity& one : activities)
    values.insert(values.end(), {one.at, one.kind, one.user_id, one.name, one.address, one.place, one.text});
  sql.run_for_tuples(
      "INSERT INTO activity_log (created_at, kind, user_id, name, address, place, said) VALUES ", 7, "",
      values);
}

Page<Activity> find_activities(store::Sql& sql, const ActivitySearch& search, Ms since) {
  const std::int64_t limit = search.text.empty() ? store::rows_for(search.page) : kMaxScanned;
  std::vector<store::Row> rows = candidates(sql, search, limit);
  Page<Activity> page;
  std::int64_t last_seen = 0;
  bool more = std::ssize(rows) == limit;
  for (store::Row& row : rows) {
    if (page.items.size() == search.page.limit) {
      more = true;
      break;
    }
    Activity one{row.number(), row.number(), row.text(), row.text(),
                 row.text(),   row.text(),   row.text(), row.text()};
    last_seen = one.id;
    const bool at_address = search.address.empty() || one.address == search.address;
    if (one.at >= since && at_address && one.text.find(search.text) != std::string::npos)
      page.items.push_back(std::move(one));
  }
  if (more) page.next_cursor = store::cursor_of(last_seen, "");
  return page;
}

bool erase_activities_before(store::Sql& sql, Ms time) {
  store::Values ids;
  for (store::Row& row :
       sql.run("SELECT id FROM activity_log WHERE created_at < ? LIMIT ?", {time, kErasedAtOnce}))
    ids.emplace_back(row.number());
  if (!ids.empty()) sql.run_for_tuples("DELETE FROM activity_log WHERE id IN (", "?", ")", ids);
  return std::ssize(ids) == kErasedAtOnce;
}

}  // namespace qiguan::privacy
