#include "server/features/privacy/module.hpp"

namespace qiguan::privacy {
namespace {

Task<> log_login(ActivityLog& log, const Caller& caller, rpc::LoginKind, JsonWriter&) {
  log.add("login", caller, std::string(caller.request_type), "");
  co_return;
}

}  // namespace

// Deleting an account erases nothing here, or it would be the way to escape the log.
void Module::install(Registry& registry) {
  install_routes(registry);
  if (log_.keep_ms() > 0) {
    registry.on_login(std::bind_front(log_login, std::ref(log_)));
    chat_.on_said = std::bind_front(&ActivityLog::add, &log_, "chat");
  }
  registry.on_leader_every(purge_every_ms_, [this] { return log_.erase_expired(); });
  registry.export_with_account({"chat_and_logins",
                                {"created_at", "kind", "address", "place", "said"},
                                "FROM activity_log WHERE user_id = ? ORDER BY id"});
}

}  // namespace qiguan::privacy
