#include <fmt/core.h>

#include "server/features/replays/download.hpp"
#include "server/features/replays/module.hpp"
#include "server/features/replays/shapes.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::replays {
namespace {

Task<> show_replay(Replays& replays, Caller& caller, const std::string& battle_id, JsonWriter& reply) {
  const archive::BattleRecord battle = co_await replays.get(battle_id, caller.user());
  reply.field("replay", [&] { write_replay(reply, battle); });
}

struct ListReplays {
  std::optional<std::string> user_id;
  PageRequest page;
};

ListReplays parse_list(const Fields& fields) {
  return {fields.optional_text("user_id"), fields.page()};
}

Task<> list_replays(Replays& replays, Caller& caller, const ListReplays& request, JsonWriter& reply) {
  const auto found =
      co_await replays.list(request.user_id.value_or(caller.user().id), caller.user(), request.page);
  reply.objects("battles", found.items,
                [&](const archive::BattleHead& head) { write_listed_replay(reply, head); });
  rpc::write_cursor(reply, found.next_cursor);
}

Task<> share_replay(Replays& replays, Caller& caller, const std::string& battle_id, JsonWriter& reply) {
  const std::string code = co_await replays.share(battle_id, caller.user());
  reply.field("code", code).field("url", caller.site_url() + "/s/" + code);
}

struct ExportReplay {
  std::string battle_id;
  std::optional<records::Format> format;
};

ExportReplay parse_export(const Fields& fields) {
  return {fields.text("battle_id"), read_format(fields)};
}

Task<> export_replay(Replays& replays, Caller& caller, const ExportReplay& request, JsonWriter& reply) {
  const archive::BattleRecord battle = co_await replays.get(request.battle_id, caller.user());
  const Download file = download_of(battle, request.format);
  reply.field("filename", file.filename).field("media_type", file.media_type).field("text", file.text);
}

struct ExportBattles {
  std::string game;
  Ms from = 0;
  Ms to = 0;
  std::optional<records::Format> format;  // none for results
  PageRequest page;
};

ExportBattles parse_export_all(const Fields& fields) {
  ExportBattles request{std::string(rpc::read_game(fields).name), fields.integer("from", 0, store::kLastSeq),
                        fields.integer("to", 0, store::kLastSeq), std::nullopt, fields.page()};
  if (const std::string format = fields.text("format"); format != "csv") {
    request.format = records::format_named(format);
    // Pages of JSON could not be joined.
    if (!request.format || request.format == records::Format::json || !fits(*request.format, request.game))
      throw fields.must_be("format", "csv, or a record format of that game other than json");
  }
  return request;
}

Task<> export_battles(Replays& replays, Worker& analyst, moderation::AuditLog& audit, Caller& caller,
                      const ExportBattles& request, JsonWriter& reply) {
  const auto found = co_await replays.between(request.from, request.to, request.game, request.page);
  const std::string text = co_await analyst.run([&] {
    if (!request.format) return results_csv(found.items, request.page.cursor.empty());
    std::string games;
    for (const archive::BattleRecord& battle : found.items)
      games += download_of(battle, request.format).text + '\n';
    return games;
  });
  const std::string note = fmt::format("from {} to {}", request.from, request.to);
  co_await audit.record(moderation::audit_context_of(caller, note), request.game);
  rpc::write_cursor(reply.field("text", text), found.next_cursor);
}

}  // namespace

std::optional<records::Format> read_format(const Fields& fields) {
  return fields.has("format") ? std::optional(format_named(fields.text("format"))) : std::nullopt;
}

void Module::install_routes(Registry& registry) {
  const auto battle_id = rpc::text_field("battle_id");
  registry.route({"replay.get", Access::user, Order::concurrent}, battle_id, show_replay, replays);
  registry.route({"replay.list", Access::user, Order::concurrent}, parse_list, list_replays, replays);
  registry.route({"replay.share", Access::user, Order::concurrent}, battle_id, share_replay, replays);
  registry.route({"replay.export", Access::user, Order::concurrent}, parse_export, export_replay, replays);
  registry.route({"admin.export", Access::admin, Order::concurrent}, parse_export_all, export_battles,
                 replays, analyst_, audit_);
}

}  // namespace qiguan::replays
