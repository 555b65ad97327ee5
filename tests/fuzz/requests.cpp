// Frames through real sessions. An input is a script for three new users, with a step on each line:
//   0FRAME   user 0 (an admin), 1 (an account) or 2 (a guest) sends the frame, and all replies are awaited
//   aFRAME   likewise for a, b and c, but the script goes on at once
//   x0       that user's connection is cut, and they resume on a new one
//   +        a second passes
// In a frame, $0 to $2 are the users' ids, and $room_id, $offer_id and so on the last that any of them was
// told.
#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <mutex>
#include <sstream>

#include <sodium.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <nlohmann/json.hpp>

#include "server/base/random.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/features/accounts/secrets.hpp"
#include "tests/fuzz/fuzzed_node.hpp"

namespace qiguan::testing {
namespace {

using Names = std::map<std::string, std::string>;

void require(bool holds, std::string_view rule, std::string_view evidence) {
  if (holds) return;
  std::cerr << "Broken rule: " << rule << '\n' << evidence << '\n';
  std::abort();
}

// A session turns a stray exception into a refusal and an error in the log.
class NoErrors final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& line) override {
    require(line.level < spdlog::level::err, "no error is logged",
            {line.payload.data(), line.payload.size()});
  }
  void flush_() override {}
};

// It is freed when it closes, so ASan finds any later use.
class FakeConnection final : public net::Connection {
 public:
  FakeConnection(net::Site& site, const std::string& address, Names& names)
      : names_(names), session_(site.accept(*this, {address, "localhost"})) {}
  ~FakeConnection() { session_->on_close(); }

  void receive(std::string_view frame) {
    if (closed_) return;
    ++unanswered_;
    session_->on_message(frame);
  }
  bool awaits_reply() const { return unanswered_ > 0; }

  void send(const net::Frame& frame, net::Urgency) override {
    const int length = (*frame)[1];
    const std::string text = frame->substr(length < 126 ? 2 : length == 126 ? 4 : 10);
    const auto message = nlohmann::json::parse(text, nullptr, false);
    require(message.is_object(), "a frame is a JSON object in UTF-8", text);
    if (message.contains("ok")) require(--unanswered_ >= 0, "a request has one reply", text);
    if (std::getenv("QIGUAN_FUZZ_TRACE")) std::cerr << text << '\n';
    for (const auto& [name, value] : message.items()) {
      if (name.ends_with("_id") && value.is_string()) names_['$' + name] = value;
      if (name == "record_ids" && !value.empty()) names_["$record_id"] = value[0];
      if (value.is_object() && value.contains("id") && value["id"].is_string())
        names_['$' + name + "_id"] = value["id"];
    }
  }
  void ping_often(bool) override {}
  Ms round_trip_ms() const override { return 0; }
  void close(std::uint16_t, std::string_view) override { closed_ = true; }

 private:
  Names& names_;
  int unanswered_ = 0;
  bool closed_ = false;
  std::shared_ptr<net::Receiver> session_;
};

class Script {
 public:
  explicit Script(FuzzedNode& fuzzed) : stores_(fuzzed.stores), site_(fuzzed.node->site()) {
    const Ms now = stores_.clock.now_ms();
    std::vector<accounts::NewGuest> users;
    for (std::size_t user = 0; user < kUsers; ++user) {
      const std::string id = names_['$' + std::to_string(user)] = new_id(now);
      tokens_[user] = id + ".secret";
      users.push_back({{id, "Player", "builtin:0", user == 2},
                       {id, accounts::quick_hash(tokens_[user]), now + kDayMs, address_},
                       now});
    }
    stores_.wait(stores_.database->write([&](store::Sql& sql) {
      accounts::add_guests(sql, users);
      accounts::set_admin(sql, users[0].user.id, true);
      sql.run("UPDATE accounts SET account = user_id WHERE user_id IN (?, ?)",
              {users[0].user.id, users[1].user.id});
    }));
    for (std::size_t user = 0; user < kUsers; ++user) connect(user);
    await_replies();
  }

  void run(std::string_view input) {
    std::istringstream lines{std::string(input)};
    for (std::string line; std::getline(lines, line);) {
      if (!line.empty()) step(line[0], line.substr(1));
    }
    await_replies();
    connections_ = {};
    pass(kSecondMs);
  }

 private:
  static constexpr std::size_t kUsers = 3;

  void step(char verb, std::string rest) {
    if (verb == '+') return pass(kSecondMs);
    if (verb == 'x') return connect(static_cast<unsigned char>(rest[0]) % kUsers);
    for (const auto& [name, value] : names_) boost::replace_all(rest, name, value);
    const bool waits = verb < 'a' || verb > 'c';
    connections_[static_cast<unsigned char>(verb - (waits ? '0' : 'a')) % kUsers]->receive(rest);
    if (waits) await_replies();
  }

  void connect(std::size_t user) {
    connections_[user].reset();
    connections_[user] = std::make_unique<FakeConnection>(site_, address_, names_);
    connections_[user]->receive(R"({"id":0,"type":"auth.resume","token":")" + tokens_[user] + "\"}");
  }

  // A reply that never comes is found as libFuzzer's timeout.
  void await_replies() {
    const auto keep_running = boost::asio::make_work_guard(stores_.loop);
    stores_.loop.restart();
    while (std::ranges::any_of(connections_, [](const auto& one) { return one->awaits_reply(); })) {
      if (stores_.loop.run_one_for(std::chrono::milliseconds(100)) == 0) stores_.clock.advance(100);
    }
  }

  void pass(Ms duration_ms) {
    stores_.clock.advance(duration_ms);
    stores_.wait(stores_.live->seat_of("nobody"));  // is answered after what the alarms wrote
  }

  ScratchStores& stores_;
  net::Site& site_;
  std::string address_ = random_word(8);  // so that a ban of it holds for one input
  Names names_;
  std::array<std::string, kUsers> tokens_;
  std::array<std::unique_ptr<FakeConnection>, kUsers> connections_;
};

FuzzedNode* start_fuzzed_node() {
  require(sodium_init() >= 0, "libsodium starts", "");
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("fuzz", std::make_shared<NoErrors>()));
  return new FuzzedNode;
}

}  // namespace
}  // namespace qiguan::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // One for all inputs, since a start takes far longer than a script. Like a server's, it is never destroyed.
  static auto* const node = qiguan::testing::start_fuzzed_node();
  qiguan::testing::Script(*node).run({reinterpret_cast<const char*>(data), size});
  return 0;
}
