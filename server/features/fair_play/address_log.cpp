#include "server/features/fair_play/address_log.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "server/store/paging.hpp"
#include "server/store/user_row.hpp"

namespace qiguan::fair_play {
namespace {

constexpr std::size_t kAddressesAWrite = 256;  // short transactions, since the archive waits for each
constexpr std::int64_t kAddressesCompared = 10;
constexpr std::int64_t kAccountsOfAnAddress = 50;

// Says whether there may be more.
bool erase_addresses_before(store::Sql& sql, Ms before) {
  auto rows = sql.run("SELECT user_id, address FROM user_addresses WHERE seen_on < ? LIMIT ?",
                      {before, std::int64_t{kAddressesAWrite}});
  for (store::Row& row : rows)
    sql.run("DELETE FROM user_addresses WHERE user_id = ? AND address = ?", {row.text(), row.text()});
  return rows.size() == kAddressesAWrite;
}

}  // namespace

void AddressLog::note(const std::string& user_id, const std::string& address) {
  if (unsaved_.size() < kMaxUnsaved) unsaved_.emplace(user_id, address);
  if (!std::exchange(saving_, true)) spawn(loop_, save());
}

Task<> AddressLog::save() {
  while (!unsaved_.empty()) {
    const Ms today = clock_.wall_ms() / kDayMs * kDayMs;
    store::Values rows;
    for (std::size_t count = 0; count < kAddressesAWrite && !unsaved_.empty(); ++count) {
      const auto [user_id, address] = unsaved_.extract(unsaved_.begin()).value();
      rows.insert(rows.end(), {user_id, address, today});
    }
    try {
      co_await database_.write([&](store::Sql& sql) {
        sql.run_for_tuples("INSERT INTO user_addresses (user_id, address, seen_on) VALUES ", 3,
                           sql.or_update("user_id, address", {"seen_on"}), rows);
      });
    } catch (const Unavailable&) {
      // Their next login tells the same.
    }
  }
  saving_ = false;
}

Task<> AddressLog::purge() {
  const Ms before = clock_.wall_ms() - kKeptMs;
  for (bool more = true; more;)
    more = co_await database_.write([&](store::Sql& sql) { return erase_addresses_before(sql, before); });
}

std::vector<Neighbour> neighbours_of(store::Sql& sql, const std::string& user_id) {
  std::map<std::string, Neighbour> by_id;
  for (const std::string& address : store::first_column(
           sql.run("SELECT address FROM user_addresses WHERE user_id = ? ORDER BY seen_on DESC LIMIT ?",
                   {user_id, kAddressesCompared}))) {
    for (store::Row& row :
         sql.run("SELECT id, name, avatar, guest, seen_on FROM user_addresses" +
                     store::paged_by(sql, "user_addresses_by_address") +
                     " JOIN users ON id = user_id WHERE address = ? ORDER BY seen_on DESC LIMIT ?",
                 {address, kAccountsOfAnAddress + 1})) {
      const User user = read_user(row);
      if (user.id == user_id) continue;
      Neighbour& neighbour = by_id[user.id];
      neighbour = {user, neighbour.addresses + 1, std::max(neighbour.seen_on, row.number())};
    }
  }
  std::vector<Neighbour> neighbours;
  neighbours.reserve(by_id.size());
  for (const auto& entry : by_id) neighbours.push_back(entry.second);
  std::ranges::sort(neighbours, std::greater(),
                    [](const Neighbour& one) { return std::pair(one.addresses, one.seen_on); });
  return neighbours;
}

void erase_addresses(store::Sql& sql, const std::string& user_id) {
  sql.run("DELETE FROM user_addresses WHERE user_id = ?", {user_id});
}

}  // namespace qiguan::fair_play
