#include "server/features/watch/room_moderation.hpp"

namespace qiguan::watch {

Task<> RoomModeration::mute(const rpc::Caller& caller, std::string room_id,
                            std::optional<std::string> user_id, bool muted) {
  co_await rooms_.look(room_id);
  if (user_id && (muted || user_id->empty())) co_await require_no_admin(*user_id);
  rooms::Mute action{user_id.value_or(""), muted};
  std::string note = (muted ? "muted " : "unmuted ") + user_id.value_or("everyone");
  Task<> ruling = moderate_room(caller, room_id, std::move(action), std::move(note), user_id.value_or(""));
  if (user_id && muted) {
    co_await sanctions_.extend_to_new_guests(std::move(room_id), *user_id, std::move(ruling));
  } else {
    co_await std::move(ruling);
  }
}

Task<> RoomModeration::kick(const rpc::Caller& caller, std::string room_id, std::string user_id) {
  co_await rooms_.look(room_id);
  co_await require_no_admin(user_id);
  Task<> ruling = moderate_room(caller, room_id, rooms::KickWatcher{user_id}, "kicked " + user_id, user_id);
  co_await sanctions_.extend_to_new_guests(std::move(room_id), std::move(user_id), std::move(ruling));
}

Task<> RoomModeration::set_guest_rights(const rpc::Caller& caller, std::string room_id, GuestRights rights) {
  return moderate_room(caller, std::move(room_id), rooms::SetGuestRights{rights},
                       moderation::describe(rights));
}

Task<> RoomModeration::moderate_room(const rpc::Caller& caller, std::string room_id, rooms::Action action,
                                     std::string note, std::string target_id) {
  rooms::Command command{caller.user().id, std::move(action)};
  std::exception_ptr refusal;
  try {
    co_await rooms_.submit(room_id, command);
    co_return;
  } catch (const Refusal&) {
    refusal = std::current_exception();
  }
  command.by_admin = co_await directory_.may_act_as_admin(caller.user());
  if (!command.by_admin) std::rethrow_exception(refusal);
  const rooms::RoomView room = co_await rooms_.look(room_id);
  moderation::AuditContext context = moderation::audit_context_of(caller, std::move(note));
  if (!target_id.empty()) context.users.push_back({std::move(target_id)});
  co_await audit_.record_and_run(std::move(context), moderation::target_of(*room),
                                 rooms_.submit(room_id, command));
}

Task<> RoomModeration::require_no_admin(std::string user_id) {
  const Account target = co_await directory_.get(std::move(user_id));
  const bool admin = co_await directory_.may_act_as_admin(target.user);
  if (admin) throw Refusal(Code::forbidden, "That user is an admin.", "is_admin");
}

}  // namespace qiguan::watch
