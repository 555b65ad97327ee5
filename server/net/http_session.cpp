#include "server/net/http_session.hpp"

#include <optional>

#include <spdlog/spdlog.h>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/websocket.hpp"

namespace qiguan::net {
namespace {

namespace http = boost::beast::http;

constexpr std::uint32_t kMaxHeaderBytes = 16 * 1024;
constexpr Ms kRequestTimeoutMs = 15 * kSecondMs;
constexpr Ms kResponseTimeoutMs = 2 * kMinuteMs;

HttpResponse plain(unsigned status, std::string text) {
  return {status, "text/plain; charset=utf-8", std::move(text) + '\n'};
}

class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(const Port& port, Socket socket)
      : port_(port), socket_(std::move(socket)), timeout_(port.clock, [this] {
          boost::system::error_code ignored;
          socket_.close(ignored);
        }) {}

  void read() {
    timeout_.set_in(kRequestTimeoutMs);
    parser_.emplace().header_limit(kMaxHeaderBytes);
    http::async_read_header(socket_, buffer_, *parser_,
                            [self = shared_from_this()](const boost::system::error_code& error, std::size_t) {
                              self->on_read(error);
                            });
  }

 private:
  void on_read(const boost::system::error_code& error) {
    if (error == http::error::header_limit) return write(plain(431, "The request's headers are too large."));
    if (error == http::error::end_of_stream || error == http::error::partial_message) return;
    if (error) return write(plain(400, "That is no HTTP request."));

    const auto& request = parser_->get();
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      HttpResponse refusal = plain(405, "Only GET and HEAD are served.");
      refusal.headers.emplace_back("Allow", "GET, HEAD");
      return write(std::move(refusal));
    }
    const std::string_view target = request.target();
    const std::size_t mark = target.find('?');
    const std::string_view path = target.substr(0, mark);
    if (path == "/ws") {
      if (!boost::beast::websocket::is_upgrade(request)) return write(plain(426, "This is a WebSocket."));
      return serve_websocket(port_, std::move(socket_), request);
    }
    const std::string_view encodings = request[http::field::accept_encoding];
    spawn(port_.loop, respond(shared_from_this(),
                              {std::string(path),
                               std::string(mark == std::string_view::npos ? "" : target.substr(mark + 1)),
                               encodings.find("gzip") != std::string_view::npos}));
  }

  static Task<> respond(std::shared_ptr<HttpSession> self, HttpRequest request) {
    self->timeout_.cancel();
    try {
      self->write(co_await self->port_.site.respond(std::move(request)));
    } catch (const std::exception& error) {
      spdlog::error("An HTTP request failed: {}", error.what());
      self->write(plain(500, "The server failed."));
    }
  }

  void write(HttpResponse answer) {
    const auto& request = parser_->get();
    response_ = {};
    response_.result(answer.status);
    response_.set(http::field::content_type, answer.media_type);
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    // A body is never read, so after one the connection can't go on.
    response_.keep_alive(parser_->is_done() && request.keep_alive() && request.version() == 11);
    response_.content_length(answer.body.size());
    if (request.method() != http::verb::head) response_.body() = std::move(answer.body);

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

  const Port& port_;
  Socket socket_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  http::response<http::string_body> response_;
  Alarm timeout_;
};

}  // namespace

void serve_http(const Port& port, Socket socket) {
  std::make_shared<HttpSession>(port, std::move(socket))->read();
}

}  // namespace qiguan::net
