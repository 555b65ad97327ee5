#include "server/net/http_session.hpp"

#include <optional>

#include <spdlog/spdlog.h>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/base/requester.hpp"
#include "server/net/http_headers.hpp"
#include "server/net/origin.hpp"
#include "server/net/rejection.hpp"
#include "server/net/websocket.hpp"

namespace qiguan::net {
namespace {

namespace http = boost::beast::http;

constexpr std::uint32_t kMaxHeaderBytes = 16 * 1024;
constexpr Ms kResponseTimeoutMs = 2 * kMinuteMs;

HttpResponse too_many_requests() {
  HttpResponse response = reject(Rejection::address);
  response.body = "Your address has sent too many requests.\n";
  return response;
}

class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Port& port, Socket socket, Gate::Ticket ticket)
      : port_(port), socket_(std::move(socket)), ticket_(std::move(ticket)), timeout_(port.clock, [this] {
          boost::system::error_code ignored;
          socket_.close(ignored);
        }) {}

  void read() {
    timeout_.set_in(port_.options.handshake_ms);
    parser_.emplace().header_limit(kMaxHeaderBytes);
    parser_->body_limit(port_.options.frame_bytes);
    http::async_read(socket_, buffer_, *parser_,
                     [self = shared_from_this()](const boost::system::error_code& error, std::size_t) {
                       self->on_read(error);
                     });
  }

 private:
  void on_read(const boost::system::error_code& error) {
    if (error == http::error::header_limit)
      return write(plain_response(431, "The request's headers are too large."));
    if (error == http::error::body_limit)
      return write(plain_response(413, "The request's body is too large."));
    if (error == http::error::end_of_stream || error == http::error::partial_message) return;
    if (error) return write(plain_response(400, "That is no HTTP request."));

    const auto& request = parser_->get();
    const bool is_post = request.method() == http::verb::post;
    const bool is_preflight = request.method() == http::verb::options;
    if (!is_post && !is_preflight && request.method() != http::verb::get &&
        request.method() != http::verb::head)
      return write(method_not_allowed());
    const std::string_view target = request.target();
    const std::size_t mark = target.find('?');
    HttpRequest asked{.path = std::string(target.substr(0, mark)),
                      .query = std::string(mark == std::string_view::npos ? "" : target.substr(mark + 1)),
                      .accepts_gzip = accepts_gzip(request[http::field::accept_encoding]),
                      .server_is_stopping = port_.stopping,
                      .peer = peer_of(request),
                      .origin = std::string(request[http::field::origin]),
                      .cookies = std::string(request[http::field::cookie]),
                      .posted = is_post ? std::optional(request.body()) : std::nullopt,
                      .authorization = std::string(request[http::field::authorization]),
                      .is_preflight = is_preflight};
    if (!port_.site.admit(asked)) return write(too_many_requests());
    if (asked.path == "/ws") return upgrade(request, std::move(asked.peer));
    const Requester requester = Requester::of(asked.peer.address, "");
    spawn_for(requester, port_.loop, respond(shared_from_this(), std::move(asked)));
  }

  void upgrade(const UpgradeRequest& request, Peer peer) {
    if (!boost::beast::websocket::is_upgrade(request))
      return write(plain_response(426, "This is a WebSocket."));
    if (port_.stopping) return write(reject(Rejection::stopping));
    if (!is_welcome(request[http::field::origin], peer.host, port_.options.allowed_origins))
      return write(reject(Rejection::origin));
    if (!ticket_.charge_to(peer.address)) return write(reject(Rejection::address));
    serve_websocket(port_, std::move(socket_), std::move(ticket_), request, std::move(peer));
  }

  Peer peer_of(const UpgradeRequest& request) const {
    boost::system::error_code already_gone;
    std::string forwarded_for;
    for (auto [header, end] = request.equal_range("X-Forwarded-For"); header != end; ++header) {
      forwarded_for.append(",").append(header->value());
    }
    return {client_address(socket_.remote_endpoint(already_gone).address().to_string(), forwarded_for,
                           port_.options.trusted_proxies),
            std::string(request[http::field::host])};
  }

  static Task<> respond(std::shared_ptr<HttpSession> self, HttpRequest request) {
    self->timeout_.cancel();
    try {
      self->write(co_await self->port_.site.respond(std::move(request)));
    } catch (const std::exception& error) {
      spdlog::error("An HTTP request failed: {}", error.what());
      self->write(plain_response(500, "The server failed."));
    }
  }

  void write(HttpResponse answer) {
    const auto& request = parser_->get();
    response_ = {};
    response_.result(answer.status);
    response_.set(http::field::date, http_date(std::time(nullptr)));
    if (!answer.media_type.empty()) response_.set(http::field::content_type, answer.media_type);
    response_.set("X-Content-Type-Options", "nosniff");
    if (port_.site.is_open_to_any_origin(request.target()))
      response_.set(http::field::access_control_allow_origin, "*");
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    if (answer.status == 200 && response_[http::field::cache_control] != "no-store") {
      const std::string tag = entity_tag(answer.body);
      response_.set(http::field::etag, tag);
      if (has_entity(request[http::field::if_none_match], tag)) response_.result(http::status::not_modified);
    }
    response_.keep_alive(parser_->is_done() && request.keep_alive() && request.version() == 11);
    if (response_.result() != http::status::not_modified && response_.result() != http::status::no_content) {
      response_.content_length(answer.body.size());
      if (request.method() != http::verb::head) response_.body() = std::move(answer.body);
    }

    timeout_.set_in(kResponseTimeoutMs);
    http::async_write(socket_, response_,
                      [self = shared_from_this()](const boost::system::error_code& error, std::size_t) {
                        if (error) return;
                        if (std::exchange(self->response_, {}).keep_alive()) return self->read();
                        boost::system::error_code ignored;
                        self->socket_.shutdown(Socket::shutdown_send, ignored);
                        self->timeout_.set_in(kSecondMs);
                        self->discard_input();
                      });
  }

  // Closing with input unread would reset the connection, and the client might never see the response.
  void discard_input() {
    socket_.async_read_some(buffer_.prepare(4096),
                            [self = shared_from_this()](const boost::system::error_code& error, std::size_t) {
                              if (!error) self->discard_input();
                            });
  }

  Port& port_;
  Socket socket_;
  Gate::Ticket ticket_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  Alarm timeout_;
};

}  // namespace

HttpResponse plain_response(unsigned status, std::string sentence) {
  return {status, "text/plain; charset=utf-8", std::move(sentence) + '\n'};
}

HttpResponse method_not_allowed() {
  HttpResponse refusal = plain_response(405, "Only GET and HEAD are served here.");
  refusal.headers.emplace_back("Allow", "GET, HEAD");
  return refusal;
}

void serve_http(Port& port, Socket socket, Gate::Ticket ticket) {
  std::make_shared<HttpSession>(port, std::move(socket), std::move(ticket))->read();
}

}  // namespace qiguan::net
