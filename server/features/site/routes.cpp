#include <algorithm>

#include "server/features/site/branding.hpp"
#include "server/features/site/changelog.hpp"
#include "server/features/site/module.hpp"

namespace qiguan::site {
namespace {

constexpr int kProtocolVersion = 1;

void answer_ping(const rooms::Rooms& rooms, const delivery::Watchers& watchers, Caller& caller, NoFields,
                 JsonWriter& reply) {
  std::vector<rooms::RoomView> followed;
  if (caller.online && caller.connection()) {
    followed.push_back(rooms.held(watchers.room_watched_by(*caller.connection())));
    followed.push_back(rooms.held(caller.online->room_id));
  }
  reply.field("protocol", kProtocolVersion).field("version", QIGUAN_VERSION).field("seqs", [&] {
    for (const rooms::RoomView& room : followed) {
      if (room) reply.field(room->id, room->seq);
    }
  });
}

void describe_site(const accounts::SiteRules& rules, const accounts::Options& options,
                   const Identity& identity, Caller&, NoFields, JsonWriter& reply) {
  write_identity(reply, identity);
  reply.field("registration", options.registration);
  reply.field("mail", !options.mail.smtp_url.empty()).field("qq", !options.qq.app_id.empty());
  rpc::write_guest_rights(reply, rules.guests);
}

void list_releases(Caller&, NoFields, JsonWriter& reply) {
  static const std::vector<Release> releases = read_changelog("CHANGELOG.md");
  static const std::vector<Release> chinese = read_changelog("CHANGELOG.zh-CN.md");
  reply.objects("releases", releases, [&](const Release& release) {
    reply.field("version", release.version).field("notes", release.notes);
    const auto translated = std::ranges::find(chinese, release.version, &Release::version);
    reply.field("notes_zh", (translated == chinese.end() ? release : *translated).notes);
  });
}

}  // namespace

void Module::install_routes(Registry& registry) {
  registry.route({"ping", Access::anyone, Order::concurrent}, rpc::no_fields, answer_ping, rooms_, watchers_);
  registry.route({"site.get", Access::anyone, Order::concurrent}, rpc::no_fields, describe_site,
                 accounts_.rules, account_options_, identity_);
  registry.route({"site.releases", Access::anyone, Order::concurrent}, rpc::no_fields, list_releases);
}

}  // namespace qiguan::site
