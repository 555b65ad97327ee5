#include "server/net/listener.hpp"

#include <optional>

#include <spdlog/spdlog.h>

#include "server/net/http_session.hpp"

namespace qiguan::net {

class Listener::Acceptor {
 public:
  using Tcp = boost::asio::ip::tcp;

  Acceptor(Loop& loop, Clock& clock, ListenOptions options)
      : socket(loop.get_executor()),
        loop_(loop),
        clock_(clock),
        options_(std::move(options)),
        flusher_(loop),
        retry_(clock, [this] { accept(); }) {}

  void bind(const std::string& host, std::uint16_t port) {
    const auto found = Tcp::resolver(loop_).resolve(host, std::to_string(port), Tcp::resolver::passive);
    Tcp::endpoint endpoint = found.begin()->endpoint();
    for (const auto& entry : found) {
      if (entry.endpoint().address().is_v4()) endpoint = entry.endpoint();  // what "localhost" means to most
    }
    socket.open(endpoint.protocol());
    socket.set_option(Tcp::acceptor::reuse_address(true));
    socket.bind(endpoint);
    socket.listen();
  }

  void serve(Site& site) {
    port_.emplace(Port{loop_, clock_, site, flusher_, options_});
    accept();
  }

  boost::asio::basic_socket_acceptor<Tcp, Loop::executor_type> socket;

 private:
  void accept() {
    socket.async_accept([this](const boost::system::error_code& error, Socket client) {
      if (error == boost::asio::error::operation_aborted || !socket.is_open()) return;
      if (error) {
        // Most likely out of descriptors; the connections that stand go on.
        if (!std::exchange(failing_, true)) spdlog::warn("New connections must wait: {}", error.message());
        return retry_.set_in(100);
      }
      failing_ = false;
      serve_http(*port_, std::move(client));
      accept();
    });
  }

  Loop& loop_;
  Clock& clock_;
  ListenOptions options_;
  Flusher flusher_;
  std::optional<Port> port_;
  bool failing_ = false;
  Alarm retry_;
};

Listener::Listener(Loop& loop, Clock& clock, const ListenOptions& options)
    : acceptor_(std::make_unique<Acceptor>(loop, clock, options)) {
  try {
    acceptor_->bind(options.host, options.port);
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("can't listen on {}:{}: {}", options.host, options.port, error.code().message()));
  }
}

Listener::~Listener() = default;

std::uint16_t Listener::port() const {
  return acceptor_->socket.local_endpoint().port();
}

bool Listener::is_on_all_addresses() const {
  return acceptor_->socket.local_endpoint().address().is_unspecified();
}

void Listener::serve(Site& site) {
  acceptor_->serve(site);
}

void Listener::stop_accepting() {
  acceptor_->socket.close();
}

}  // namespace qiguan::net
