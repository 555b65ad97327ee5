#include "server/features/moderation/audit_log.hpp"

#include <fmt/core.h>

namespace qiguan::moderation {

AuditContext audit_context_of(const rpc::Caller& caller, std::string note) {
  return {caller.user(), std::string(caller.request_type), std::move(note)};
}

AuditEntry AuditLog::entry_of(const AuditContext& context, std::string target) const {
  AuditEntry entry{{context.admin}, context.action, std::move(target), context.note, clock_.wall_ms()};
  for (const User& user : context.users) entry.users.push_back({user});
  return entry;
}

Task<std::int64_t> AuditLog::record(AuditContext context, std::string target) {
  const AuditEntry entry = entry_of(context, std::move(target));
  co_return co_await database_.write([&](store::Sql& sql) { return add_audit_entry(sql, entry); });
}

// After Unavailable the outcome is unknown, so the entry stays.
Task<rooms::RoomView> AuditLog::record_and_run(AuditContext context, std::string target,
                                               Task<rooms::RoomView> action) {
  const std::int64_t entry_id = co_await record(std::move(context), target);
  rooms::RoomView room;
  std::exception_ptr refusal;
  try {
    room = co_await std::move(action);
  } catch (const Refusal&) {
    refusal = std::current_exception();
  }
  if (refusal) {
    co_await store::if_possible(database_.write([&](store::Sql& sql) { erase_audit_entry(sql, entry_id); }));
    std::rethrow_exception(refusal);
  }
  if (target.empty()) {
    target = target_of(*room);
    co_await store::if_possible(
        database_.write([&](store::Sql& sql) { set_audit_target(sql, entry_id, target); }));
  }
  co_return room;
}

std::string describe(GuestRights rights) {
  return fmt::format("chat: {}, watch: {}", rights.chat, rights.watch);
}

std::string target_of(const rooms::Room& room) {
  return room.terms.is_private ? "a private room" : room.id;
}

std::vector<User> players_of(const rooms::Room& room) {
  std::vector<User> players;
  for (const auto& seat : room.seats) {
    if (seat) players.push_back(seat->user);
  }
  return players;
}

}  // namespace qiguan::moderation
