#include "server/base/declared_bot.hpp"
#include "server/features/lobby/module.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::lobby {
namespace {

struct ListTables {
  std::string game;  // empty for all
  PageRequest page;
};

ListTables parse_tables(const Fields& fields) {
  return {std::string(fields.has("game") ? rpc::read_game(fields).name : ""), fields.page()};
}

Task<> list_tables(rpc::PageCoalescer& pages, play::RoomLists& lists, const play::Broadcaster& broadcaster,
                   Caller&, const ListTables& request, JsonWriter& reply) {
  return pages.add_to(reply, "tables." + request.game, request.page,
                      [&lists, &broadcaster, game = request.game](JsonWriter& out, PageRequest page) {
                        return broadcaster.write_list(lists.tables(game, std::move(page)), out);
                      });
}

Task<> list_online(rpc::PageCoalescer& pages, OnlineList& list, Caller&, const PageRequest& page,
                   JsonWriter& reply) {
  return pages.add_to(reply, "online", page, std::bind_front(&OnlineList::write, &list));
}

Task<> list_queue(rpc::PageCoalescer& pages, Seekers& seekers, Caller&, const PageRequest& page,
                  JsonWriter& reply) {
  return pages.add_to(reply, "queue", page, std::bind_front(&Seekers::write, &seekers));
}

enum class FeedName { rooms, people };

FeedName parse_feed(const Fields& fields) {
  const std::string name = fields.text("feed");
  if (name != "rooms" && name != "people") throw fields.must_be("feed", "rooms or people");
  return name == "rooms" ? FeedName::rooms : FeedName::people;
}

Task<> follow_feed(Feed& of_rooms, Feed& of_people, Caller& caller, FeedName name, JsonWriter& reply) {
  return (name == FeedName::rooms ? of_rooms : of_people).follow(caller, reply);
}

void unfollow_feed(Feed& of_rooms, Feed& of_people, Caller& caller, FeedName name, JsonWriter&) {
  (name == FeedName::rooms ? of_rooms : of_people).unfollow(caller);
}

struct JoinQuickly {
  Terms terms;
  bool any_clock = false;
};

JoinQuickly parse_quick(const Fields& fields) {
  return {rpc::read_standard_terms(fields), !fields.has("clock")};
}

// Who asks for any opponent expects a person.
const User& person_of(const Caller& caller) {
  if (is_declared_bot(caller.user()))
    throw Refusal(Code::forbidden, "A bot account can't join people's queues; open a table.", "declared_bot");
  return caller.user();
}

Task<> join_quickly(QuickJoin& quick_join, const play::Broadcaster& broadcaster, Caller& caller,
                    const JoinQuickly& request, JsonWriter& reply) {
  const rooms::RoomView room = co_await quick_join.join(person_of(caller), request.terms, request.any_clock);
  broadcaster.hand_over(*room, caller, reply);
}

Task<> switch_table(QuickJoin& quick_join, const play::Broadcaster& broadcaster, Caller& caller,
                    const std::string& room_id, JsonWriter& reply) {
  const rooms::RoomView room = co_await quick_join.switch_table(person_of(caller), room_id);
  broadcaster.hand_over(*room, caller, reply);
}

Task<> seek_match(Seekers& seekers, Caller& caller, const Terms& terms, JsonWriter&) {
  return seekers.join(person_of(caller), terms);
}

Task<> stop_seeking(Seekers& seekers, Caller& caller, NoFields, JsonWriter&) {
  return seekers.withdraw(caller.user().id);
}

struct SendInvite {
  std::string room_id;
  std::string user_id;
};

SendInvite parse_invite(const Fields& fields) {
  return {fields.text("room_id"), fields.text("user_id")};
}

Task<> send_invite(Invites& invites, Caller& caller, const SendInvite& request, JsonWriter& reply) {
  const Invite invite = co_await invites.send(caller.account(), request.user_id, request.room_id);
  reply.field("invite_id", invite.id);
}

Task<> list_invites(Invites& invites, Caller& caller, NoFields, JsonWriter& reply) {
  return invites.write_open(caller.account(), reply);
}

struct AnswerInvite {
  std::string invite_id;
  bool accept = false;
};

AnswerInvite parse_answer(const Fields& fields) {
  return {fields.text("invite_id"), fields.flag("accept")};
}

Task<> answer_invite(Invites& invites, const play::Broadcaster& broadcaster, Caller& caller,
                     const AnswerInvite& request, JsonWriter& reply) {
  const rooms::RoomView room = co_await invites.answer(caller.user(), request.invite_id, request.accept);
  if (room) broadcaster.hand_over(*room, caller, reply);
}

}  // namespace

void Module::install_routes(Registry& registry) {
  const play::Broadcaster& broadcaster = play_.broadcaster;
  registry.route({"lobby.tables", Access::user, Order::concurrent}, parse_tables, list_tables, pages_,
                 play_.room_lists, broadcaster);
  registry.route({"lobby.online", Access::user, Order::concurrent}, rpc::page_fields, list_online, pages_,
                 online_list);
  registry.route({"lobby.queue", Access::user, Order::concurrent}, rpc::page_fields, list_queue, pages_,
                 seekers_);
  registry.route({"lobby.follow", Access::user}, parse_feed, follow_feed, rooms_feed_, people_feed_);
  registry.route({"lobby.unfollow", Access::user}, parse_feed, unfollow_feed, rooms_feed_, people_feed_);
  registry.route({"room.quick", Access::user}, parse_quick, join_quickly, quick_join_, broadcaster);
  registry.route({"room.switch", Access::user}, rpc::text_field("room_id"), switch_table, quick_join_,
                 broadcaster);
  registry.route({"match.join", Access::user}, rpc::read_standard_terms, seek_match, seekers_);
  registry.route({"match.leave", Access::user}, rpc::no_fields, stop_seeking, seekers_);
  registry.route({"invite.send", Access::user, Order::sequential, RateClass::chat}, parse_invite, send_invite,
                 invites);
  registry.route({"invite.list", Access::user, Order::concurrent}, rpc::no_fields, list_invites, invites);
  registry.route({"invite.answer", Access::user}, parse_answer, answer_invite, invites, broadcaster);
}

}  // namespace qiguan::lobby
