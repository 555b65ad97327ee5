#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/bench/load/link.hpp"
#include "tests/bench/load/message.hpp"

namespace qiguan::load {

// Messages by type.
struct Traffic {
  struct Tally {
    std::int64_t count = 0;
    std::int64_t bytes = 0;
  };

  void add(std::string_view type, std::string_view message);

  std::map<std::string, Tally, std::less<>> tallies;
};

// The servers under load, and what all clients of this process share.
struct Target {
  Loop loop;
  std::vector<int> ports;
  int home = 0;  // clients come from 127.1.HOME.*
  bool socket_io = false;
  bool faults_expected = false;  // otherwise a lost connection or `unavailable` ends the run
  bool like_browser = false;     // players send all that the browser client would, and the traffic is counted

  std::int64_t unanswered = 0;
  std::int64_t resent = 0;
  std::int64_t dropped = 0;
  std::int64_t resumed = 0;
  Us last_resumed_at = 0;
  Traffic sent = {};
  Traffic heard = {};
};

// A user who is logged in, and stays so. A refusal throws.
class Client : public Link {
 public:
  using Handler = std::function<void(const Message&)>;

  // `node` counts round the target's ports.
  Client(Target& target, std::size_t node) : Link(target.loop), target_(target), node_(node) {}

  // Connects as a new guest, or with a new account of that name.
  void enter(Action entered, const std::string& account = {});
  void quit();
  // Hangs up, and resumes on a new connection.
  void reconnect();
  // `fields` is the inside of a JSON object.
  void ask(std::string_view type, std::string fields, Handler on_reply = {});
  // Whenever no message has come for that long; never if it is 0.
  void ping_when_quiet(Us quiet_us);

  Handler on_event;
  Handler on_resumed;

 private:
  struct Request {
    std::int64_t id;
    std::string_view type;
    std::string fields;
    Handler on_reply;
  };

  void connect();
  void check_quiet(Us at, Us quiet_us);
  void log_in();
  void on_login(const Message& reply);
  void transmit(const Request& request);
  void on_reply(std::int64_t id, const Message& reply);
  void resend_soon(std::int64_t id);
  void on_socket_io_packet(std::string_view packet);

  void on_open() override;
  void on_text(std::string_view text) override;
  void on_lost() override;

  Target& target_;
  std::size_t node_;
  std::string account_;
  std::string token_;
  Action entered_;
  bool logged_in_ = false;
  Us retry_us_ = 0;
  Us heard_at_ = 0;
  std::int64_t last_id_ = 0;
  std::vector<Request> pending_;
};

}  // namespace qiguan::load
