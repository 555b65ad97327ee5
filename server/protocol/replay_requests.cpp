#include "server/archive/download.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

// The database is asked whether the caller is an admin only if that would matter.
template <class Result>
Task<Result> as_viewer(Call& call, Task<Result> (archive::Replays::*ask)(std::string, archive::Viewer),
                       std::string battle_id) {
  archive::Viewer viewer{call.user().id};
  std::exception_ptr refusal;
  try {
    co_return co_await (call.hall.replays.*ask)(battle_id, viewer);
  } catch (const Refusal&) {
    refusal = std::current_exception();
  }
  viewer.admin = co_await is_admin(call);
  if (!viewer.admin) std::rethrow_exception(refusal);
  co_return co_await (call.hall.replays.*ask)(battle_id, viewer);
}

Task<> show_replay(Call& call, std::string battle_id) {
  const store::BattleRecord battle = co_await replay_for(call, std::move(battle_id));
  call.reply.field("replay", [&] { write_replay(call.reply, battle); });
}

Task<> list_replays(Call& call, std::optional<std::string> user_id, PageRequest page) {
  archive::Viewer viewer{call.user().id};
  if (user_id && *user_id != viewer.user_id) viewer.admin = co_await is_admin(call);
  const auto found =
      co_await call.hall.replays.list(user_id.value_or(viewer.user_id), viewer, std::move(page));
  call.reply.objects("battles", found.items,
                     [&](const store::BattleHead& head) { write_listed_replay(call.reply, head); });
  write_cursor(call.reply, found.next_cursor);
}

Task<> share_replay(Call& call, std::string battle_id) {
  const std::string code = co_await as_viewer(call, &archive::Replays::share, std::move(battle_id));
  call.reply.field("code", code).field("url", call.session.site_url() + "/s/" + code);
}

Task<> export_replay(Call& call, std::string battle_id, std::optional<records::Format> format) {
  const store::BattleRecord battle = co_await replay_for(call, std::move(battle_id));
  const archive::Download file = archive::download_of(battle, format);
  call.reply.field("filename", file.filename).field("media_type", file.media_type).field("text", file.text);
}

}  // namespace

Task<store::BattleRecord> replay_for(Call& call, std::string battle_id) {
  return as_viewer(call, &archive::Replays::get, std::move(battle_id));
}

Task<> replay_get(Call& call, const Fields& fields) {
  return show_replay(call, fields.text("battle_id"));
}

Task<> replay_list(Call& call, const Fields& fields) {
  return list_replays(call, fields.has("user_id") ? std::optional(fields.text("user_id")) : std::nullopt,
                      fields.page());
}

Task<> replay_share(Call& call, const Fields& fields) {
  return share_replay(call, fields.text("battle_id"));
}

Task<> replay_export(Call& call, const Fields& fields) {
  return export_replay(
      call, fields.text("battle_id"),
      fields.has("format") ? std::optional(archive::format_named(fields.text("format"))) : std::nullopt);
}

}  // namespace qiguan::protocol::requests
