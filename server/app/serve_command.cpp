#include "server/app/serve_command.hpp"

#include <sys/resource.h>

#include <csignal>
#include <iostream>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <boost/asio/signal_set.hpp>

#include "server/app/node.hpp"
#include "server/app/stores.hpp"
#include "server/base/system_clock.hpp"
#include "server/net/lan_addresses.hpp"
#include "server/net/listener.hpp"

namespace qiguan::app {
namespace {

constexpr Ms kTimeToStopMs = 3 * kSecondMs;

void prepare_process(const Settings& settings) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("qiguan"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(settings.log_level));
  std::signal(SIGPIPE, SIG_IGN);  // hiredis writes to sockets that may be closed
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

void announce(const Settings& settings, const net::Listener& listener) {
  const auto url = [&](const std::string& host) {
    return fmt::format("http://{}:{}/", host.find(':') == std::string::npos ? host : '[' + host + ']',
                       listener.port());
  };
  const bool everywhere = listener.is_on_all_addresses();
  std::string text = "qiguan is ready at " + url(everywhere ? "127.0.0.1" : settings.listen.host) + '\n';
  if (everywhere) {
    const std::vector<std::string> addresses = net::lan_addresses();
    for (const std::string& address : addresses)
      text += "Others on your network can join at " + url(address) + '\n';
    if (addresses.empty()) text += "This machine has no network address for others to join at.\n";
  }
  std::cout << text << std::flush;
}

class Server {
 public:
  explicit Server(const Settings& settings)
      : settings_(settings),
        clock_(loop_),
        signals_(loop_, SIGINT, SIGTERM),
        stop_deadline_(clock_, [this] { loop_.stop(); }),
        stores_(loop_, clock_, settings),
        listener_(loop_, clock_, settings.listen) {}

  void run() {
    spawn(loop_, start());
    loop_.run();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  Task<> start() {
    try {
      node_.emplace(loop_, clock_, *stores_.live, *stores_.database, database_opener(settings_), settings_);
      co_await node_->start();
    } catch (const std::exception&) {
      fail(std::current_exception());
      co_return;
    }
    signals_.async_wait([this](const boost::system::error_code&, int) { spawn(loop_, stop()); });
    listener_.serve(node_->site());
    announce(settings_, listener_);
  }

  Task<> stop() {
    spdlog::info("Stopping; battles go on at the next start.");
    listener_.stop_accepting();
    stop_deadline_.set_in(kTimeToStopMs);
    try {
      co_await node_->stop();
    } catch (const Unavailable& error) {
      spdlog::warn("The archive will catch up at the next start. {}", error.what());
    }
    loop_.stop();
  }

  void fail(std::exception_ptr failure) {
    failure_ = std::move(failure);
    loop_.stop();
  }

  const Settings& settings_;
  Loop loop_{1};
  SystemClock clock_;
  boost::asio::signal_set signals_;
  Alarm stop_deadline_;
  Stores stores_;
  net::Listener listener_;
  std::optional<Node> node_;
  std::exception_ptr failure_;
};

}  // namespace

void run_serve(const Settings& settings) {
  prepare_process(settings);
  // Never destroyed: that would wait for a worker that a hung database has blocked, and all that matters is
  // stored.
  static Server* server = nullptr;
  server = new Server(settings);
  server->run();
}

}  // namespace qiguan::app
