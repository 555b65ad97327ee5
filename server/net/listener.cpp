#include "server/net/listener.hpp"

#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <optional>

#include <spdlog/spdlog.h>

#include "server/net/http_session.hpp"
#include "server/net/rejection.hpp"

namespace qiguan::net {
namespace {

using Tcp = boost::asio::ip::tcp;
using ListeningSocket = boost::asio::basic_socket_acceptor<Tcp, Loop::executor_type>;

constexpr int kLongestBacklog = 65535;  // the system cuts it down to net.core.somaxconn

template <class Step>
void or_cant_listen(const ListenOptions& options, Step step) {
  try {
    step();
  } catch (const boost::system::system_error& error) {
    const std::string message =
        fmt::format("can't listen on {}:{}: {}", options.host, options.port, error.code().message());
    if (error.code() == boost::asio::error::address_in_use) throw AddressInUse(message);
    throw std::runtime_error(message);
  }
}

ListeningSocket bound_socket(Loop& loop, const ListenOptions& options) {
  ListeningSocket socket(loop.get_executor());
  or_cant_listen(options, [&] {
    const auto found =
        Tcp::resolver(loop).resolve(options.host, std::to_string(options.port), Tcp::resolver::passive);
    Tcp::endpoint endpoint = found.begin()->endpoint();
    for (const auto& entry : found) {
      if (entry.endpoint().address().is_v4()) endpoint = entry.endpoint();  // what "localhost" means to most
    }
    socket.open(endpoint.protocol());
    socket.set_option(Tcp::acceptor::reuse_address(true));
    const int shared = options.shares_port ? 1 : 0;
    setsockopt(socket.native_handle(), SOL_SOCKET, SO_REUSEPORT, &shared, sizeof shared);
    socket.non_blocking(true);
    socket.bind(endpoint);
  });
  return socket;
}

Binding binding_of(const ListeningSocket& socket) {
  const Tcp::endpoint endpoint = socket.local_endpoint();
  return {endpoint.port(), endpoint.address().is_unspecified()};
}

// The system hands out the lowest free descriptor. So by giving no client one from here up, we keep those for
// the stores, mail and files.
rlim_t first_reserved_descriptor() {
  constexpr rlim_t kReserve = 64;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return files.rlim_cur - std::min(kReserve, files.rlim_cur / 4);
}

void turn_away(int client, Rejection why) {
  const HttpResponse response = reject(why);
  std::string text = fmt::format("HTTP/1.1 {} Refused\r\nConnection: close\r\nContent-Length: {}\r\n",
                                 response.status, response.body.size());
  for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\r\n", name, value);
  text += fmt::format("Content-Type: {}\r\n\r\n{}", response.media_type, response.body);
  send(client, text.data(), text.size(), MSG_NOSIGNAL);
  std::array<char, 4096> request{};  // left unread, it would reset the connection
  recv(client, request.data(), request.size(), 0);
  close(client);
}

}  // namespace

class Listener::Acceptor {
 public:
  Acceptor(Loop& loop, Clock& clock, const ListenOptions& options)
      : socket(bound_socket(loop, options)),
        loop_(loop),
        clock_(clock),
        options_(options),
        retry_(clock, [this] { await_clients(); }) {
    // Listening is what keeps a second server off the port. But a worker would be dealt clients at once.
    if (!options_.shares_port) listen();
  }

  void serve(Site& site) {
    port.emplace(loop_, clock_, site, options_);
    if (options_.shares_port) listen();
    await_clients();
  }

  ListeningSocket socket;
  std::optional<Port> port;

 private:
  void listen() {
    or_cant_listen(options_, [&] { socket.listen(kLongestBacklog); });
  }

  void await_clients() {
    if (!spare_descriptor_) spare_descriptor_.reset(std::fopen("/dev/null", "re"));
    socket.async_wait(ListeningSocket::wait_read, [this](const boost::system::error_code&) {
      if (socket.is_open()) accept_some();
    });
  }

  // Several a turn, or a crowd would wait on a busy loop; not all, or the players would.
  void accept_some() {
    constexpr int kClientsATurn = 64;
    rlim_t reserved = first_reserved_descriptor();
    for (int count = 0; count < kClientsATurn; ++count) {
      Tcp::endpoint peer;
      auto size = static_cast<socklen_t>(peer.capacity());
      const int client = accept4(socket.native_handle(), peer.data(), &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
      if (client >= 0) {
        admit(client, peer, static_cast<rlim_t>(client) >= reserved);
      } else if ((errno == EMFILE || errno == ENFILE) && spare_descriptor_) {
        spare_descriptor_.reset();
        reserved = 0;  // its place is for refusals alone
      } else if (errno == EAGAIN) {
        break;
      } else if (errno != ECONNABORTED) {
        warn_now_and_then(std::strerror(errno));
        return retry_.set_in(100);
      }
    }
    await_clients();
  }

  void admit(int client, const Tcp::endpoint& peer, bool out_of_descriptors) {
    if (out_of_descriptors) {
      warn_now_and_then("the process is out of descriptors (ulimit -n)");
      return turn_away(client, Rejection::descriptors);
    }
    if (port->gate.sockets() >= options_.connections) {
      warn_now_and_then("limits.connections is reached");
      return turn_away(client, Rejection::full);
    }
    Gate::Ticket ticket(port->gate);
    // Behind a proxy, the client is known only from a WebSocket's headers.
    const std::string address = peer.address().to_string();
    if (!is_among(address, options_.trusted_proxies) && !ticket.charge_to(client_address(address, "", {})))
      return turn_away(client, Rejection::address);
    Socket accepted(loop_.get_executor());
    boost::system::error_code error;
    accepted.assign(peer.protocol(), client, error);
    if (error) return turn_away(client, Rejection::full);
    serve_http(*port, std::move(accepted), std::move(ticket));
  }

  void warn_now_and_then(std::string_view cause) {
    if (clock_.now_ms() < next_warning_at_) return;
    next_warning_at_ = clock_.now_ms() + kMinuteMs;
    spdlog::warn("New connections are refused: {}.", cause);
  }

  Loop& loop_;
  Clock& clock_;
  ListenOptions options_;
  // Given up when there is no other, so that clients can still be told to go.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> spare_descriptor_{nullptr, std::fclose};
  Ms next_warning_at_ = 0;
  Alarm retry_;
};

// The socket is bound and never listens. Linux lets the workers bind beside such a one.
Binding reserve_port(const ListenOptions& options) {
  Loop loop(1);
  ListeningSocket socket = bound_socket(loop, options);
  const Binding binding = binding_of(socket);
  socket.release();
  return binding;
}

Listener::Listener(Loop& loop, Clock& clock, const ListenOptions& options)
    : acceptor_(std::make_unique<Acceptor>(loop, clock, options)) {}

Listener::~Listener() = default;

Binding Listener::binding() const {
  return binding_of(acceptor_->socket);
}

void Listener::serve(Site& site) {
  acceptor_->serve(site);
}

void Listener::begin_stopping() {
  acceptor_->port->stopping = true;
}

void Listener::send_everyone_away(std::function<void()> then) {
  Port& port = *acceptor_->port;
  acceptor_->socket.close();
  if (port.websockets.empty()) return then();
  port.on_last_websocket_gone = std::move(then);
  for (Connection& websocket : port.websockets) websocket.close(kServiceRestart, "Reconnect.");
}

}  // namespace qiguan::net
