#include "server/store/redis_info.hpp"

#include <fmt/format.h>

#include "common/text/strings.hpp"

namespace qiguan::store {
namespace {

// What lies between `start` and the next `end`.
std::string_view between(std::string_view all, std::string_view start, char end) {
  const std::size_t found = all.find(start);
  if (found == std::string_view::npos) return {};
  all.remove_prefix(found + start.size());
  return all.substr(0, all.find(end));
}

std::int64_t number_or_zero(std::string_view digits) {
  return static_cast<std::int64_t>(text::whole_number(digits).value_or(0));
}

}  // namespace

std::string RedisInfo::operator[](std::string_view name) const {
  return std::string(between(lines, fmt::format("\n{}:", name), '\r'));
}

std::int64_t RedisInfo::number(std::string_view name) const {
  return number_or_zero((*this)[name]);
}

std::vector<std::int64_t> RedisInfo::replica_offsets() const {
  constexpr std::int64_t kMaxLagSeconds = 2;  // a replica reports every second
  std::vector<std::int64_t> offsets;
  for (int index = 0;; ++index) {
    const std::string replica = (*this)[fmt::format("slave{}", index)];
    if (replica.empty()) return offsets;
    if (between(replica, ",state=", ',') == "online" &&
        number_or_zero(between(replica, ",lag=", ',')) <= kMaxLagSeconds)
      offsets.push_back(number_or_zero(between(replica, ",offset=", ',')));
  }
}

std::string RedisInfo::wrong_kind() const {
  if (number("cluster_enabled") != 0)
    return "this is a Redis Cluster, but qiguan needs a single Redis primary";
  if (!(*this)["sentinel_masters"].empty())
    return "this is a Sentinel, whose address has the form redis+sentinel://HOST:PORT/NAME";
  return "";
}

}  // namespace qiguan::store
