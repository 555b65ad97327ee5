#include "server/rpc/page_coalescer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "server/base/delay.hpp"

namespace qiguan::rpc {
namespace {

// Between two readings of a page that several want, so that it takes about a tenth of the node's time. One
// who is alone never waits.
Ms rest_after(Ms reading_ms) {
  return std::clamp<Ms>(9 * reading_ms, 25, 200);
}

}  // namespace

Task<> PageCoalescer::add_to(JsonWriter& reply, std::string list, PageRequest page, Read read) {
  const std::string key = fmt::format("{} {} {}", list, page.limit, page.cursor);
  const JsonWriter* fields = co_await suspend<const JsonWriter*>([&](Resume<const JsonWriter*> resume) {
    const auto [waiters, is_first] = waiting_.try_emplace(key);
    waiters->second.push_back(std::move(resume));
    if (is_first) post(loop_, [this, key, page, read] { spawn(loop_, serve(key, page, read)); });
  });
  reply.fields_of(*fields);
}

Task<> PageCoalescer::serve(std::string key, PageRequest page, Read read) {
  Waiters& waiting = waiting_.at(key);
  while (!waiting.empty()) {
    const Waiters served = std::exchange(waiting, {});
    const Ms began = clock_.now_ms();
    JsonWriter fields;
    std::exception_ptr failure;
    try {
      co_await read(fields, page);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    const bool in_demand = served.size() + waiting.size() > 1;
    const Ms rest_ms = rest_after(clock_.now_ms() - began);
    for (const auto& resume : served) resume(failure, &fields);
    if (in_demand) co_await delay(clock_, rest_ms);
  }
  waiting_.erase(key);
}

}  // namespace qiguan::rpc
