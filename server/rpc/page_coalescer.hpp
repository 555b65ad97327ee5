#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/page.hpp"
#include "server/base/task.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::rpc {

// Every client in the lobby asks for the same few pages again and again. Those who ask at about the same time
// share one reading and one encoding. It starts after they have asked, so no answer is stale.
class PageCoalescer {
 public:
  // Writes a page's fields, which must not depend on who asks.
  using Read = std::function<Task<>(JsonWriter& out, PageRequest page)>;

  PageCoalescer(Loop& loop, Clock& clock) : loop_(loop), clock_(clock) {}

  // `list` stands for `read`: of those who name the same list, any one's may be used. Throws what that
  // throws.
  Task<> add_to(JsonWriter& reply, std::string list, PageRequest page, Read read);

 private:
  using Waiters = std::vector<Resume<const JsonWriter*>>;

  Task<> serve(std::string key, PageRequest page, Read read);

  Loop& loop_;
  Clock& clock_;
  // For the next reading, by page. Each is a connection's open request, which bounds them.
  std::unordered_map<std::string, Waiters> waiting_;
};

}  // namespace qiguan::rpc
