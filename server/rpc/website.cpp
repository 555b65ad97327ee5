#include "server/rpc/website.hpp"

#include <boost/url/parse_query.hpp>

#include "server/rpc/shapes.hpp"

namespace qiguan::rpc {
namespace {

constexpr int kCostOfData = 6;  // in requests for a file

net::HttpResponse preflight_response() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST"},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                      {"Access-Control-Max-Age", "86400"}}};
}

}  // namespace

std::shared_ptr<net::Receiver> Website::accept(net::Connection& connection, net::Peer peer) {
  return std::make_shared<Session>(sessions_, &connection, std::move(peer));
}

const Website::Entry* Website::find(const std::string& path) const {
  const auto found = std::ranges::find_if(pages_, [&](const Entry& page) {
    return page.route.path.ends_with('/') ? path.starts_with(page.route.path) : path == page.route.path;
  });
  return found == pages_.end() ? nullptr : &*found;
}

bool Website::admit(const net::HttpRequest& request) {
  const Entry* page = find(request.path);
  const PageCost cost = page ? page->route.cost : PageCost::file;
  if (!sessions_.options.limits_enabled || cost == PageCost::none) return true;
  const Ms now = sessions_.clock.now_ms();
  const Rate& rate = sessions_.options.limits.http;
  if (cost == PageCost::file) return file_requests_.of(request.peer.address, now).take(rate, now);
  const Rate slower{(rate.burst + kCostOfData - 1) / kCostOfData, rate.every_ms * kCostOfData};
  return data_requests_.of(request.peer.address, now).take(slower, now);
}

bool Website::is_open_to_any_origin(std::string_view target) const {
  return target.starts_with("/api/") || target.substr(0, target.find('?')) == "/qiguan-client.js";
}

Task<net::HttpResponse> Website::respond(net::HttpRequest request) {
  if (request.is_preflight)
    co_return is_open_to_any_origin(request.path) ? preflight_response() : net::method_not_allowed();
  const Entry* page = find(request.path);
  if (request.posted && !(page && page->route.takes_post)) co_return net::method_not_allowed();
  if (!page) co_return client_file(request);
  try {
    co_return co_await page->handler(std::move(request));
  } catch (const std::exception&) {
    co_return error_response(refusal_for(std::current_exception()));
  }
}

net::HttpResponse Website::client_file(const net::HttpRequest& request) const {
  if (auto asset = client_.asset(request)) return std::move(*asset);
  if (request.path.starts_with("/api/") || request.path.starts_with("/assets/"))
    return error_response(Refusal(Code::not_found, "There is nothing at this address."));
  return client_.page(request, client_.has_screen(request.path) ? 200 : 404);
}

net::HttpResponse json_response(unsigned status, JsonWriter& body) {
  return {status, "application/json", body.finish(), {{"Cache-Control", "no-store"}}};
}

net::HttpResponse error_response(const Refusal& refusal) {
  JsonWriter out;
  write_error(out.field("ok", false), refusal);
  return json_response(status_of(refusal), out);
}

unsigned status_of(const Refusal& refusal) {
  switch (refusal.code) {
    case Code::bad_request:
      return 400;
    case Code::unauthenticated:
      return 401;
    case Code::forbidden:
    case Code::muted:
      return 403;
    case Code::not_found:
      return 404;
    case Code::expired:
      return 410;
    case Code::illegal_move:
      return 422;
    case Code::rate_limited:
      return 429;
    case Code::unavailable:
      return 503;
    default:
      return 409;
  }
}

std::optional<std::string> query_parameter(const net::HttpRequest& request, std::string_view name) {
  const auto query = boost::urls::parse_query(request.query);
  if (!query) throw Refusal(Code::bad_request, "The query is malformed: " + query.error().message() + '.');
  const auto found = query->find(name);
  return found == query->end() ? std::nullopt : std::optional(found->value.decode());
}

}  // namespace qiguan::rpc
