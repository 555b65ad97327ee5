#include "server/protocol/website.hpp"

#include "server/archive/download.hpp"
#include "server/base/metrics.hpp"
#include "server/protocol/link_preview.hpp"
#include "server/protocol/login_cookie.hpp"
#include "server/protocol/session.hpp"

namespace qiguan::protocol {
namespace {

constexpr std::string_view kSharePrefix = "/s/";
constexpr int kCostOfData = 6;  // of a request that is worked out, in requests for a file

net::HttpResponse json_response(unsigned status, JsonWriter& body) {
  return {status, "application/json", body.finish(), {{"Cache-Control", "no-store"}}};
}

net::HttpResponse metrics_page() {
  return {200, "text/plain; version=0.0.4; charset=utf-8", render_metrics(), {{"Cache-Control", "no-store"}}};
}

unsigned status_of(const Refusal& refusal) {
  if (refusal.code == Code::rate_limited) return 429;
  return refusal.code == Code::not_found ? 404 : refusal.code == Code::bad_request ? 400 : 503;
}

net::HttpResponse error_response(const Refusal& refusal) {
  JsonWriter out;
  write_error(out, refusal);
  return json_response(status_of(refusal), out);
}

std::optional<records::Format> format_in(const std::string& query) {
  const std::string padded = '&' + query + '&';
  constexpr std::string_view kField = "&format=";
  const std::size_t found = padded.find(kField);
  if (found == std::string::npos) return std::nullopt;
  const std::size_t start = found + kField.size();
  return archive::format_named(padded.substr(start, padded.find('&', start) - start));
}

}  // namespace

std::shared_ptr<net::Receiver> Website::accept(net::Connection& connection, net::Peer peer) {
  return std::make_shared<Session>(hall_, anonymous_input_, connection, std::move(peer));
}

bool Website::admit(const net::HttpRequest& request) {
  if (!hall_.site.limits_enabled || request.path == "/healthz" || request.path == "/readyz") return true;
  const Ms now = hall_.clock.now_ms();
  const Rate& rate = hall_.site.limits.http;
  if (!request.path.starts_with(kSharePrefix) && !request.path.starts_with("/api/") &&
      request.path != "/metrics")
    return file_requests_.of(request.peer.address, now).take(rate, now);
  const Rate slower{(rate.burst + kCostOfData - 1) / kCostOfData, rate.every_ms * kCostOfData};
  return data_requests_.of(request.peer.address, now).take(slower, now);
}

Task<net::HttpResponse> Website::respond(net::HttpRequest request) {
  constexpr std::string_view kApiPrefix = "/api/shared/";
  const std::string path = request.path;
  if (path == kLoginCookiePath) co_return login_cookie(request, hall_.site.public_url);
  if (request.posted) co_return net::method_not_allowed();
  if (path == "/healthz") {
    JsonWriter out;
    co_return json_response(200, out.field("ok", true));
  }
  if (path == "/readyz") co_return readiness(request.server_is_stopping);
  if (path == "/metrics") co_return metrics_page();
  if (path.starts_with(kApiPrefix))
    co_return co_await shared_replay(path.substr(kApiPrefix.size()), request.query);
  if (path.starts_with(kSharePrefix))
    co_return co_await share_page(std::move(request), path.substr(kSharePrefix.size()));
  if (auto asset = client_.asset(request)) co_return std::move(*asset);
  if (path.starts_with("/api/") || path.starts_with("/assets/")) {
    co_return error_response(Refusal(Code::not_found, "There is nothing at this address."));
  }
  co_return client_.page(request, client_.has_screen(path) ? 200 : 404);
}

net::HttpResponse Website::readiness(bool stopping) const {
  const bool database_up = hall_.database.is_up() && hall_.database.takes_writes();
  const bool live_store_up = !hall_.rooms.is_paused();
  const bool ready = !stopping && live_store_up && database_up;
  JsonWriter out;
  out.field("ok", ready).field("live_store", live_store_up).field("database", database_up);
  if (stopping) out.field("stopping", true);
  return json_response(ready ? 200 : 503, out);
}

Task<net::HttpResponse> Website::share_page(net::HttpRequest request, std::string code) {
  try {
    const store::BattleRecord battle = co_await hall_.replays.get_shared(std::move(code));
    co_return client_.page_with_head(link_preview(battle.head));
  } catch (const std::exception&) {
    co_return client_.page(request, status_of(refusal_for(std::current_exception())));
  }
}

Task<net::HttpResponse> Website::shared_replay(std::string rest_of_path, std::string query) {
  constexpr std::string_view kDownloadSuffix = "/download";
  const bool download = rest_of_path.ends_with(kDownloadSuffix);
  if (download) rest_of_path.resize(rest_of_path.size() - kDownloadSuffix.size());
  try {
    const store::BattleRecord battle = co_await hall_.replays.get_shared(std::move(rest_of_path));
    if (!download) {
      JsonWriter out;
      co_return json_response(200, out.field("replay", [&] { write_replay(out, battle); }));
    }
    archive::Download file = archive::download_of(battle, format_in(query));
    net::HttpResponse response{200, std::move(file.media_type), file.bytes()};
    response.headers.emplace_back("Content-Disposition", "attachment; filename=\"" + file.filename + '"');
    co_return response;
  } catch (const std::exception&) {
    co_return error_response(refusal_for(std::current_exception()));
  }
}

}  // namespace qiguan::protocol
