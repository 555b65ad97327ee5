#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <unordered_map>

#include "server/rpc/caller.hpp"
#include "server/rpc/chat_rate_limiter.hpp"
#include "server/rpc/fields.hpp"
#include "server/rpc/json_writer.hpp"
#include "server/rpc/options.hpp"

namespace qiguan::rpc {

// Each includes those before it. A guest is a user without an account.
enum class Access : std::uint8_t { anyone, user, account, admin };
// A connection's later requests wait for a sequential one, and not for a concurrent one.
enum class Order : std::uint8_t { sequential, concurrent };
// Which rate limit a request counts against.
enum class RateClass : std::uint8_t { normal, login, chat };

struct Route {
  std::string_view type;
  Access access = Access::user;
  Order order = Order::sequential;
  RateClass rate = RateClass::normal;
};

// A request whose fields have been read. Its transport fills in the caller when its turn has come.
class Call {
 public:
  virtual ~Call() = default;
  // Adds its fields to `reply`.
  virtual Task<> run() = 0;

  const Route* route = nullptr;
  Caller caller;
  JsonWriter reply{63};  // most say no more than `ok`
};

// Every type of request, and the checks that hold whichever way one arrives.
class Router {
 public:
  using Parser = std::function<std::unique_ptr<Call>(const Fields&)>;
  using AdminCheck = std::function<Task<bool>(std::string user_id)>;
  // Throws Refusal unless the scopes cover that type of request.
  using ScopeCheck = std::function<void(Scopes, std::string_view type)>;

  Router(ChatRateLimiter& chat_rate, const Options& options) : chat_rate_(chat_rate), options_(options) {}

  // Throws std::logic_error if the type is taken.
  void add(Route route, Parser parse);
  void set_admin_check(AdminCheck is_admin) { is_admin_ = std::move(is_admin); }
  void set_scope_check(ScopeCheck check) { check_scopes_ = std::move(check); }
  // Null for an unknown type.
  const Route* find(std::string_view type) const;

  // Throws Refusal for an unknown type or a bad field.
  std::unique_ptr<Call> parse(std::string_view type, const Fields& fields) const;
  // For a caller who is logged in, unless the route is for anyone. Throws Refusal or Unavailable.
  Task<> run(Call& call);

 private:
  struct Entry {
    Route route;
    Parser parse;
  };

  Task<> check_and_run(Call& call);

  ChatRateLimiter& chat_rate_;
  const Options& options_;
  AdminCheck is_admin_;
  ScopeCheck check_scopes_;
  std::unordered_map<std::string_view, Entry> routes_;
};

Refusal too_fast();
// What the client is told of an exception from a request.
Refusal refusal_for(const std::exception_ptr& error);

}  // namespace qiguan::rpc
