#include "common/text/strings.hpp"
#include "server/base/unicode.hpp"
#include "server/features/friends/module.hpp"

namespace qiguan::friends {
namespace {

std::string parse_search(const Fields& fields) {
  std::string name(text::trim(fields.text("name")));
  if (!has_visible_character(name)) throw fields.must_be("name", "the start of a nickname");
  return name;
}

Task<> search_users(Friends& friends, Caller& caller, const std::string& name, JsonWriter& reply) {
  const std::vector<lobby::Activity> found = co_await friends.search(caller.account(), name);
  reply.objects("users", found, [&](const lobby::Activity& activity) { write_activity(reply, activity); });
}

struct Follow {
  std::string user_id;
  bool following = false;
};

Follow parse_follow(const Fields& fields) {
  return {fields.text("user_id"), fields.flag("following")};
}

Task<> follow_user(Friends& friends, Caller& caller, const Follow& request, JsonWriter&) {
  return friends.follow(caller.user().id, request.user_id, request.following);
}

Task<> list_friends(Friends& friends, Caller& caller, NoFields, JsonWriter& reply) {
  const std::vector<Friend> found = co_await friends.list(caller.account());
  reply.objects("users", found, [&](const Friend& one) {
    write_activity(reply, one.activity);
    reply.field("follows_you", one.follows_back);
  });
}

Task<> show_relation(Friends& friends, Caller& caller, const std::string& user_id, JsonWriter& reply) {
  const Relation relation = co_await friends.relation(caller.account(), user_id);
  reply.field("user", [&] { write_activity(reply, relation.activity); });
  reply.field("following", relation.following).field("follows_you", relation.follows_back);
  reply.field("takes_invites", relation.takes_invites);
}

std::optional<Inviters> parse_inviters(const Fields& fields) {
  if (!fields.has("from")) return std::nullopt;
  const std::optional<Inviters> inviters = inviters_named(fields.text("from"));
  if (!inviters) throw fields.must_be("from", "one of anyone, accounts, followed, nobody");
  return inviters;
}

Task<> choose_inviters(store::Database& database, Caller& caller, const std::optional<Inviters>& chosen,
                       JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  if (chosen) co_await database.write([&](store::Sql& sql) { set_inviters(sql, user_id, *chosen); });
  const Inviters inviters =
      co_await database.read([&](store::Sql& sql) { return inviters_of(sql, user_id); });
  reply.field("from", name_of(inviters));
}

}  // namespace

void Module::install_routes(Registry& registry) {
  registry.route({"user.search", Access::user, Order::concurrent}, parse_search, search_users, friends_);
  registry.route({"friend.follow", Access::account}, parse_follow, follow_user, friends_);
  registry.route({"friend.list", Access::account, Order::concurrent}, rpc::no_fields, list_friends, friends_);
  registry.route({"friend.get", Access::user, Order::concurrent}, rpc::text_field("user_id"), show_relation,
                 friends_);
  registry.route({"invite.setting", Access::user}, parse_inviters, choose_inviters, database_);
}

}  // namespace qiguan::friends
