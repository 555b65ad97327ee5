#include "server/base/metrics.hpp"
#include "server/features/site/module.hpp"

namespace qiguan::site {
namespace {

Task<net::HttpResponse> health(net::HttpRequest /*request*/) {
  JsonWriter out;
  co_return rpc::json_response(200, out.field("ok", true));
}

Task<net::HttpResponse> readiness(const store::Database& database, const rooms::Rooms& rooms,
                                  net::HttpRequest request) {
  const bool database_up = database.is_up() && database.takes_writes();
  const bool live_store_up = !rooms.is_paused();
  const bool ready = !request.server_is_stopping && live_store_up && database_up;
  JsonWriter out;
  out.field("ok", ready).field("live_store", live_store_up).field("database", database_up);
  if (request.server_is_stopping) out.field("stopping", true);
  co_return rpc::json_response(ready ? 200 : 503, out);
}

Task<net::HttpResponse> metrics_page(net::HttpRequest /*request*/) {
  net::HttpResponse response{200, "text/plain; version=0.0.4; charset=utf-8", render_metrics()};
  response.headers.emplace_back("Cache-Control", "no-store");
  co_return response;
}

}  // namespace

void Module::install_probes(Registry& registry) {
  registry.page({"/healthz", rpc::PageCost::none}, health);
  registry.page({"/readyz", rpc::PageCost::none},
                std::bind_front(readiness, std::cref(database_), std::cref(rooms_)));
  registry.page({"/metrics"}, metrics_page);
}

}  // namespace qiguan::site
