#include "server/app/serve_command.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <boost/asio/signal_set.hpp>

#include "server/app/metrics_sampler.hpp"
#include "server/app/node.hpp"
#include "server/app/stores.hpp"
#include "server/app/supervisor.hpp"
#include "server/base/random.hpp"
#include "server/base/system_clock.hpp"
#include "server/base/time_zone.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/net/lan_addresses.hpp"
#include "server/net/listener.hpp"

namespace qiguan::app {
namespace {

constexpr Ms kTimeToStopMs = 3 * kSecondMs;
constexpr Ms kTimeToSayGoodbyeMs = 750;  // the last part of that

void prepare_process(const Settings& settings) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("qiguan"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(settings.log_level));
  if (!settings.time_zone.empty()) set_site_time_zone(settings.time_zone);
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

bool lacks_admin(const Settings& settings) {
  try {
    return !accounts::has_other_admin(*database_opener(settings)(), "");
  } catch (const Unavailable&) {
    return false;  // the next start will tell
  }
}

void announce(const Settings& settings, const net::Binding& binding) {
  const auto url = [&](const std::string& host) {
    return fmt::format("http://{}:{}/", host.find(':') == std::string::npos ? host : '[' + host + ']',
                       binding.port);
  };
  const bool everywhere = binding.on_all_addresses;
  const std::string own_url = url(everywhere ? "127.0.0.1" : settings.listen.host);
  std::string text = "qiguan is ready at " + own_url + '\n';
  if (everywhere) {
    const std::vector<std::string> addresses = net::lan_addresses();
    for (const std::string& address : addresses)
      text += "Others on your network can join at " + url(address) + '\n';
    if (addresses.empty()) text += "This machine has no network address for others to join at.\n";
  }
  if (!settings.site.first_admin_code.empty() && lacks_admin(settings)) {
    text += fmt::format("This site has no admin yet. Become its first at {}setup?code={}\n",
                        settings.rpc.public_url.empty() ? own_url : settings.rpc.public_url + '/',
                        settings.site.first_admin_code);
  }
  std::cout << text << std::flush;
}

class Server {
 public:
  using OnReady = std::function<void(const net::Binding&)>;

  Server(const Settings& settings, OnReady on_ready)
      : settings_(settings),
        on_ready_(std::move(on_ready)),
        clock_(loop_),
        signals_(loop_, SIGINT, SIGTERM),
        stop_deadline_(clock_, [this] { loop_.stop(); }),
        goodbye_deadline_(clock_, [this] { say_goodbye(); }),
        sampler_(clock_),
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
      listener_.serve(node_->site());
    } catch (const std::exception&) {
      fail(std::current_exception());
      co_return;
    }
    signals_.async_wait([this](const boost::system::error_code&, int) { spawn(loop_, stop()); });
    sampler_.start();
    on_ready_(listener_.binding());
  }

  Task<> stop() {
    spdlog::info("Stopping; battles go on on other nodes, or at the next start.");
    listener_.begin_stopping();
    goodbye_deadline_.set_in(kTimeToStopMs - kTimeToSayGoodbyeMs);
    stop_deadline_.set_in(kTimeToStopMs);
    co_await node_->leave();
    say_goodbye();
    co_await node_->finish();
    end_one_wait();
  }

  void say_goodbye() {
    if (std::exchange(said_goodbye_, true)) return;
    listener_.send_everyone_away([this] { end_one_wait(); });
  }

  void end_one_wait() {
    if (--waits_ == 0) loop_.stop();
  }

  void fail(std::exception_ptr failure) {
    failure_ = std::move(failure);
    loop_.stop();
  }

  const Settings& settings_;
  OnReady on_ready_;
  Loop loop_{1};
  SystemClock clock_;
  boost::asio::signal_set signals_;
  Alarm stop_deadline_;
  Alarm goodbye_deadline_;
  MetricsSampler sampler_;
  Stores stores_;
  net::Listener listener_;
  std::optional<Node> node_;
  std::exception_ptr failure_;
  bool said_goodbye_ = false;
  int waits_ = 2;  // for the clients to go, and for the archive
};

void run_node(const Settings& settings, Server::OnReady on_ready) {
  // Never destroyed: that would wait for a thread that a hung database has blocked, and all that matters is
  // stored.
  static Server* server = nullptr;
  server = new Server(settings, std::move(on_ready));
  server->run();
}

void run_workers(Settings settings) {
  const net::Binding binding = net::reserve_port(settings.listen);
  settings.listen.port = binding.port;
  settings.listen.shares_port = true;
  const auto serve = [&](const std::function<void()>& on_ready) {
    run_node(settings, [&](const net::Binding&) { on_ready(); });
  };
  supervise(settings.workers, serve, [&] { announce(settings, binding); });
}

}  // namespace

void run_serve(Settings settings) {
  prepare_process(settings);
  // Anywhere but at a terminal, the link would end up in a log.
  if (isatty(STDOUT_FILENO)) settings.site.first_admin_code = random_word(24);
  if (settings.workers > 1) return run_workers(std::move(settings));
  run_node(settings, [&](const net::Binding& binding) { announce(settings, binding); });
}

}  // namespace qiguan::app
