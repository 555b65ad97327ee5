#include "server/protocol/shared_pages.hpp"

#include <utility>

#include <fmt/core.h>

#include "server/base/delay.hpp"

namespace qiguan::protocol {

Task<> SharedPages::add_to(JsonWriter& reply, std::string list, PageRequest page, Read read) {
  const std::string key = fmt::format("{} {} {}", list, page.limit, page.cursor);
  const JsonWriter* fields = co_await suspend<const JsonWriter*>([&](Resume<const JsonWriter*> resume) {
    const auto [waiters, is_first] = waiting_.try_emplace(key);
    waiters->second.push_back(std::move(resume));
    if (is_first) post(loop_, [this, key, page, read] { spawn(loop_, serve(key, page, read)); });
  });
  reply.fields_of(*fields);
}

Task<> SharedPages::serve(std::string key, PageRequest page, Read read) {
  Waiters& waiting = waiting_.at(key);
  while (!waiting.empty()) {
    const Waiters served = std::exchange(waiting, {});
    JsonWriter fields;
    std::exception_ptr failure;
    try {
      co_await read(fields, page);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    const bool in_demand = served.size() + waiting.size() > 1;
    for (const auto& resume : served) resume(failure, &fields);
    if (in_demand) co_await delay(clock_, kRestMs);
  }
  waiting_.erase(key);
}

}  // namespace qiguan::protocol
