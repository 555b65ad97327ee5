#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "server/archive/archiver.hpp"
#include "server/cluster/membership.hpp"
#include "server/rpc/account_hooks.hpp"
#include "server/rpc/router.hpp"
#include "server/rpc/shapes.hpp"
#include "server/rpc/website.hpp"

namespace qiguan::rpc {

// All that a feature can plug into. Hooks of one kind run in the order in which the features were installed.
class Registry {
 public:
  using Job = std::function<Task<>()>;

  Registry(Loop& loop, Clock& clock, const cluster::Membership& membership, rooms::Rooms& rooms,
           archive::Archiver& archiver, Router& router, Website& website, AccountHooks& account_hooks)
      : loop_(loop),
        clock_(clock),
        membership_(membership),
        rooms_(rooms),
        archiver_(archiver),
        router_(router),
        website_(website),
        account_hooks_(account_hooks) {}

  // `parse(fields)` gives the request as soon as it arrives, before any login is checked, so it must be
  // cheap. `run(services..., caller, request, reply)` is called when its turn has come and the route's checks
  // have passed. It may return a Task<>, which its arguments outlive.
  template <class Parse, class Run, class... Services>
  void route(Route declared, Parse parse, Run run, Services&... services) {
    const auto handler = std::bind_front(run, std::ref(services)...);
    router_.add(declared, [parse, handler](const Fields& fields) -> std::unique_ptr<Call> {
      using Request = decltype(parse(fields));
      return std::make_unique<TypedCall<Request, decltype(handler)>>(parse(fields), handler);
    });
  }
  void page(PageRoute declared, Website::Handler handler) {
    website_.add(std::move(declared), std::move(handler));
  }
  void set_admin_check(Router::AdminCheck is_admin) { router_.set_admin_check(std::move(is_admin)); }
  void set_scope_check(Router::ScopeCheck check) { router_.set_scope_check(std::move(check)); }

  // In the transaction in which the database learns that battles have ended, so exactly once for each.
  void on_battle_settled(archive::Settle settle) { archiver_.on_settled(std::move(settle)); }
  // On the node that committed that transaction.
  void after_battle_settled(archive::Archiver::Announce announce) {
    archiver_.after_settled(std::move(announce));
  }

  // Before a login's reply, to which it may add.
  void on_login(AccountHooks::LoggedIn hook) { account_hooks_.logged_in.push_back(std::move(hook)); }
  // In the transaction in which a guest logs in to an account.
  void on_guest_merged(AccountHooks::Merged hook) { account_hooks_.merged.push_back(std::move(hook)); }
  // On each node where the user is connected, and on the one that made the change.
  void on_account_changed(AccountHooks::Changed hook) { account_hooks_.changed.push_back(std::move(hook)); }
  // When users delete themselves. It may refuse.
  void before_account_erased(AccountHooks::BeforeErased hook) {
    account_hooks_.before_erased.push_back(std::move(hook));
  }
  // In the transaction that erases a user, who may be an idle guest.
  void on_account_erased(AccountHooks::Erased hook) { account_hooks_.erased.push_back(std::move(hook)); }
  void export_with_account(UserData data) { account_hooks_.exported.push_back(std::move(data)); }

  // See Rooms. A listener that throws ends nothing but its own call.
  void listen_on_owner(rooms::Listener& listener) { rooms_.listen_on_owner(listener); }
  void listen_on_every_node(rooms::Listener& listener) { rooms_.listen_on_every_node(listener); }

  // Before the node joins the others. If it throws, the node does not start.
  void on_start(Job job) { start_jobs_.push_back(std::move(job)); }
  // On one node of the cluster, though on two for a moment when the leader changes.
  void on_leader_every(Ms interval_ms, Job job);

  Task<> start();

 private:
  template <class Request, class Handler>
  class TypedCall final : public Call {
   public:
    TypedCall(Request request, Handler handler)
        : request_(std::move(request)), handler_(std::move(handler)) {}

    Task<> run() override {
      if constexpr (std::is_void_v<std::invoke_result_t<Handler, Caller&, Request&, JsonWriter&>>) {
        handler_(caller, request_, reply);
        return done();
      } else {
        return handler_(caller, request_, reply);
      }
    }

   private:
    Request request_;
    Handler handler_;
  };

  struct PeriodicJob {
    Ms interval_ms;
    Job job;
    std::optional<Alarm> next;
  };

  static Task<> done();
  Task<> run_and_plan(PeriodicJob& periodic);

  Loop& loop_;
  Clock& clock_;
  const cluster::Membership& membership_;
  rooms::Rooms& rooms_;
  archive::Archiver& archiver_;
  Router& router_;
  Website& website_;
  AccountHooks& account_hooks_;
  std::vector<Job> start_jobs_;
  std::list<PeriodicJob> periodic_jobs_;
};

// Parsers for the plainest requests.
struct NoFields {};
inline NoFields no_fields(const Fields&) {
  return {};
}
inline auto text_field(const char* name) {
  return [name](const Fields& fields) { return fields.text(name); };
}
// False if it is absent.
inline auto flag_field(const char* name) {
  return [name](const Fields& fields) { return fields.flag_or_false(name); };
}
inline PageRequest page_fields(const Fields& fields) {
  return fields.page();
}

}  // namespace qiguan::rpc

// The words of every feature's routes.
namespace qiguan {
using rpc::Access;
using rpc::Caller;
using rpc::Fields;
using rpc::JsonWriter;
using rpc::NoFields;
using rpc::Order;
using rpc::RateClass;
using rpc::Registry;
}  // namespace qiguan
