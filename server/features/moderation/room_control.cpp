#include "server/features/moderation/room_control.hpp"

#include "server/features/moderation/moderation.hpp"

namespace qiguan::moderation {

Task<rooms::RoomView> RoomControl::open_table(AuditContext context, std::vector<std::string> account_names,
                                              Terms terms) {
  rooms::SeatPair pair{.arranged = true};
  co_await database_.read([&](store::Sql& sql) {
    pair.users = {account_named(sql, account_names[0]).user, account_named(sql, account_names[1]).user};
  });
  if (pair.users[0].id == pair.users[1].id)
    throw Refusal(Code::bad_request, "A table needs two different players.");
  context.note = account_names[0] + " and " + account_names[1];
  context.users.assign(pair.users.begin(), pair.users.end());
  rooms::RoomView room =
      co_await audit_.record_and_run(std::move(context), "", seat_pair(std::move(terms), pair));
  for (const User& user : pair.users) {
    if (room->seat_of(user.id)) players_.send_room(*room, user.id, "table.opened");
  }
  co_return room;
}

Task<rooms::RoomView> RoomControl::seat_pair(Terms terms, rooms::SeatPair pair) {
  for (const User& user : pair.users) co_await seating_.make_free(user.id);
  co_return co_await seating_.open(std::move(terms), std::move(pair));
}

Task<> RoomControl::stop(AuditContext context, std::string room_id, rooms::Abort abort) {
  const rooms::RoomView room = co_await rooms_.look(room_id);
  context.users = players_of(*room);
  std::string target = room->battle && !abort.closes_table ? room->battle->id : target_of(*room);
  rooms::Command command{context.admin.id, abort, true};
  Task<rooms::RoomView> stopping = rooms_.submit(std::move(room_id), std::move(command));
  co_await audit_.record_and_run(std::move(context), std::move(target), std::move(stopping));
}

}  // namespace qiguan::moderation
