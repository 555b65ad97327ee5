#include <algorithm>

#include "server/protocol/changelog.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

constexpr int kProtocolVersion = 1;

Task<> tell_seqs(Call& call) {
  std::vector<rooms::RoomView> followed;
  if (call.visitor && call.session.connection()) {
    followed.push_back(call.hall.rooms.held(call.hall.gallery.room_watched_by(*call.session.connection())));
    followed.push_back(call.hall.rooms.held(call.visitor->room_id));
  }
  call.reply.field("protocol", kProtocolVersion).field("version", QIGUAN_VERSION).field("seqs", [&] {
    for (const rooms::RoomView& room : followed) {
      if (room) call.reply.field(room->id, room->seq);
    }
  });
  co_return;
}

Task<> describe_site(Call& call) {
  const SiteOptions& site = call.hall.site;
  call.reply.field("registration", site.registration).field("mail", site.mail).field("qq", site.qq);
  write_guest_rights(call.reply, call.hall.moderation.guest_rights());
  co_return;
}

Task<> list_releases(Call& call) {
  static const std::vector<Release> releases = read_changelog("CHANGELOG.md");
  static const std::vector<Release> chinese = read_changelog("CHANGELOG.zh-CN.md");
  call.reply.objects("releases", releases, [&](const Release& release) {
    call.reply.field("version", release.version).field("notes", release.notes);
    const auto translated = std::ranges::find(chinese, release.version, &Release::version);
    call.reply.field("notes_zh", (translated == chinese.end() ? release : *translated).notes);
  });
  co_return;
}

}  // namespace

Task<> ping(Call& call, const Fields&) {
  return tell_seqs(call);
}

Task<> site_get(Call& call, const Fields&) {
  return describe_site(call);
}

Task<> site_releases(Call& call, const Fields&) {
  return list_releases(call);
}

}  // namespace qiguan::protocol::requests
