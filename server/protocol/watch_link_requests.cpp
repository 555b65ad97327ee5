#include <nlohmann/json.hpp>

#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

Task<> give_watch_id(Call& call, std::string room_id) {
  const rooms::RoomView room = co_await call.hall.lobby.visit(call.user().id, room_id);
  std::string watch_id = room_id;
  if (room->terms.is_private) watch_id = co_await call.hall.watch_ids.give_out(room_id);
  call.reply.field("watch_id", watch_id);
}

// From here on the connection is sent the watch id wherever others get the room's own.
Task<> ask_by_watch_id(Call& call, nlohmann::json request, ReadRequest read) {
  const std::string watch_id = request.at("room_id");
  const std::string room_id = co_await call.hall.watch_ids.room_id_of(watch_id);
  const rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  net::Connection* connection = call.session.connection();
  if (!connection) throw rooms::no_such_room();
  if (!room->seat_of(call.user().id) && !connection->redactions().add(room_id, watch_id))
    throw Refusal(Code::rate_limited, "This connection has used too many watch links; open a new one.");
  request["room_id"] = room_id;
  const Fields fields(request);
  Task<> task = read(call, fields);
  co_await std::move(task);
}

}  // namespace

Task<> watch_link(Call& call, const Fields& fields) {
  return give_watch_id(call, fields.text("room_id"));
}

Task<> read_with_watch_id(Call& call, const Fields& fields, ReadRequest read) {
  Task<> as_sent = read(call, fields);
  if (!fields.has("room_id")) return as_sent;
  const std::string id = fields.text("room_id");
  if (lobby::is_watch_id(id)) return ask_by_watch_id(call, fields.json(), read);
  if (net::Connection* connection = call.session.connection())
    connection->redactions().remove(id);  // it is known
  return as_sent;
}

}  // namespace qiguan::protocol::requests
