#include "server/store/redis_socket.hpp"

#include <array>
#include <optional>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>

#include "server/store/redis_tls.hpp"

namespace qiguan::store {

// What outlasts a connection.
struct RedisSocket::Shared {
  TlsOptions tls;
  // Slow to make, so it is kept until TLS fails. Then the files are read again, as they may have been
  // renewed.
  std::shared_ptr<boost::asio::ssl::context> context;
};

// One attempt to be connected. Once it is given up it has no owner, and what it has under way ends unheard.
struct RedisSocket::Wire : std::enable_shared_from_this<Wire> {
  using Tcp = boost::asio::ip::tcp;
  using Socket = boost::asio::basic_stream_socket<Tcp, Loop::executor_type>;
  using Error = boost::system::error_code;
  enum class Stage : std::uint8_t { connecting, handshake, unanswered, answered };

  static constexpr const char* kNoTlsHint = "; a server without TLS needs redis://, not rediss://";

  Wire(RedisSocket& its_owner, Endpoint target)
      : owner(&its_owner),
        endpoint(std::move(target)),
        resolver(its_owner.loop_),
        socket(its_owner.loop_.get_executor()) {}

  // Names are looked up one at a time, so an address must not queue behind a slow one.
  void resolve() {
    Error no_address;
    const auto ip = boost::asio::ip::make_address(endpoint.host, no_address);
    if (!no_address) return connect(std::array{Tcp::endpoint(ip, endpoint.port)});
    resolver.async_resolve(endpoint.host, std::to_string(endpoint.port),
                           [self = shared_from_this()](const Error& error, const auto& found) {
                             if (self->goes_on(error)) self->connect(found);
                           });
  }

  template <class Candidates>
  void connect(const Candidates& candidates) {
    async_connect(socket, candidates, [self = shared_from_this()](Error error, const Tcp::endpoint&) {
      if (!self->goes_on(error)) return;
      self->socket.set_option(Tcp::no_delay(true), error);
      self->owner->shared_->tls.is_required() ? self->shake_hands() : self->begin();
    });
  }

  void shake_hands() {
    stage = Stage::handshake;
    Shared& shared = *owner->shared_;
    try {
      if (!shared.context) shared.context = make_tls_context(shared.tls);
      context = shared.context;
      expect_tls_host(*tls.emplace(socket, *context).native_handle(), endpoint.host);
    } catch (const std::runtime_error& error) {
      return owner->listener_.on_failure(error.what());
    }
    tls->async_handshake(boost::asio::ssl::stream_base::client,
                         [self = shared_from_this()](const Error& error) {
                           if (self->goes_on(error)) self->begin();
                         });
  }

  void begin() {
    stage = Stage::unanswered;
    read();
    become_writable();
  }

  void become_writable() {
    busy = false;
    if (owner) owner->listener_.on_writable();
  }

  void write() {
    busy = true;
    auto written = [self = shared_from_this()](const Error& error, std::size_t) {
      if (self->goes_on(error)) self->become_writable();
    };
    if (tls) return async_write(*tls, boost::asio::buffer(sending), std::move(written));
    async_write(socket, boost::asio::buffer(sending), std::move(written));
  }

  void read() {
    auto arrived = [self = shared_from_this()](const Error& error, std::size_t size) {
      if (!self->goes_on(error)) return;
      self->stage = Stage::answered;
      self->owner->listener_.on_input({self->input.data(), size});
      if (self->owner) self->read();
    };
    if (tls) return tls->async_read_some(boost::asio::buffer(input), std::move(arrived));
    socket.async_read_some(boost::asio::buffer(input), std::move(arrived));
  }

  bool goes_on(const Error& error) {
    if (!owner || !error) return owner != nullptr;
    if (tls && stage != Stage::answered) owner->shared_->context.reset();
    owner->listener_.on_failure(cause_of(error));
    return false;
  }

  // A server that wants another kind of connection only hangs up.
  std::string cause_of(const Error& error) {
    if (stage == Stage::handshake) {
      const std::string problem = certificate_problem(*tls->native_handle(), endpoint.host);
      return problem.empty() ? "the TLS handshake failed: " + error.message() + kNoTlsHint : problem;
    }
    if (stage != Stage::unanswered) return error.message();
    return error.message() + (tls ? "; if it demands a client certificate, see ssl-cert and ssl-key"
                                  : "; if it demands TLS, use rediss://");
  }

  RedisSocket* owner;
  Endpoint endpoint;
  Tcp::resolver resolver;
  Socket socket;
  std::shared_ptr<boost::asio::ssl::context> context;
  std::optional<boost::asio::ssl::stream<Socket&>> tls;
  std::array<char, std::size_t{32} * 1024> input{};
  std::string sending;
  Stage stage = Stage::connecting;
  bool busy = true;  // on_writable() is to come
};

RedisSocket::RedisSocket(Loop& loop, TlsOptions tls, Listener& listener)
    : loop_(loop), listener_(listener), shared_(std::make_unique<Shared>()) {
  shared_->tls = std::move(tls);
}

RedisSocket::~RedisSocket() {
  close();
}

void RedisSocket::open(const Endpoint& endpoint) {
  close();
  wire_ = std::make_shared<Wire>(*this, endpoint);
  wire_->resolve();
}

void RedisSocket::close() {
  const std::shared_ptr<Wire> wire = std::move(wire_);
  if (!wire) return;
  wire->owner = nullptr;
  wire->resolver.cancel();
  Wire::Error ignored;
  wire->socket.close(ignored);
}

void RedisSocket::await_writable() {
  if (wire_ && !std::exchange(wire_->busy, true))
    boost::asio::post(loop_, [wire = wire_] { wire->become_writable(); });
}

void RedisSocket::write(std::string& bytes) {
  wire_->sending.clear();
  wire_->sending.swap(bytes);
  wire_->write();
}

std::string RedisSocket::cause_of_silence() const {
  if (!wire_ || wire_->stage != Wire::Stage::handshake) return "it does not answer";
  return std::string("it does not answer the TLS handshake") + Wire::kNoTlsHint;
}

}  // namespace qiguan::store
