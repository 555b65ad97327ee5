#include <algorithm>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/archive/download.hpp"
#include "server/protocol/game_fields.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

// Each can hold 50 long lines of chat, and a page must fit a connection's queue.
constexpr std::size_t kMaxReportsAPage = 5;

Ms read_duration(const Fields& fields) {
  return fields.integer("duration_ms", 0, 36500 * kDayMs);
}

Task<> list_sanctions(Call& call, PageRequest page) {
  const Ms now = call.hall.clock.wall_ms();
  const auto found =
      co_await call.hall.database.read([&](store::Sql& sql) { return current_sanctions(sql, now, page); });
  call.reply.objects("users", found.items, [&](const store::Sanction& sanction) {
    write_user(call.reply, sanction.user);
    call.reply.field("muted_until", sanction.muted_until).field("banned_until", sanction.banned_until);
  });
  write_cursor(call.reply, found.next_cursor);
}

Task<> find_users(Call& call, std::string name) {
  constexpr std::size_t kMostFound = 20;
  const auto found =
      co_await call.hall.database.read([&](store::Sql& sql) { return users_named(sql, name, kMostFound); });
  call.reply.objects("users", found, [&](const store::NamedUser& named) {
    write_user(call.reply, named.user);
    call.reply.field("account", unless_empty(named.account));
  });
}

Task<> rule_on_guests(Call& call, GuestRights rights) {
  co_await call.hall.moderation.set_guest_rights(deed_of(call), rights);
}

Task<> stop_room(Call& call, std::string room_id, rooms::Abort abort, std::string reason) {
  const rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  moderation::Deed deed = deed_of(call, std::move(reason));
  deed.users = moderation::players_of(*room);
  std::string target = room->battle && !abort.closes_table ? room->battle->id : moderation::target_of(*room);
  rooms::Command command{call.user().id, abort, true};
  Task<rooms::RoomView> stopping = call.hall.rooms.submit(std::move(room_id), std::move(command));
  co_await call.hall.moderation.record_and_run(std::move(deed), std::move(target), std::move(stopping));
}

Task<> show_unstarted_tables(Call& call, PageRequest page) {
  co_await list_rooms(call.hall, call.reply, call.hall.room_lists.unstarted(std::move(page)));
}

void write_mention(JsonWriter& out, const store::Mention& mention) {
  write_user(out, mention.user);
  if (mention.deleted && !is_deleted(mention.user)) out.field("deleted", true);
}

void write_mention_or_null(JsonWriter& out, std::string_view name, const store::Mention& mention) {
  const store::Mention* known = mention.user.id.empty() ? nullptr : &mention;
  out.field(name, object_or_null(known, [&](const store::Mention& user) { write_mention(out, user); }));
}

Task<> announce_to_all(Call& call, std::string text) {
  co_await call.hall.moderation.record(deed_of(call, text), "");
  JsonWriter out;
  call.hall.courier.send_to_everyone(out.field("type", "site.announcement").field("text", text).finish());
}

Task<> show_reports(Call& call, bool resolved, PageRequest page) {
  page.limit = std::min(page.limit, kMaxReportsAPage);
  const auto found =
      co_await call.hall.database.read([&](store::Sql& sql) { return list_reports(sql, resolved, page); });
  const rooms::RoomView own_room = call.hall.rooms.held(call.visitor->room_id);
  JsonWriter& out = call.reply;
  out.objects("reports", found.items, [&](const store::Report& report) {
    out.field("id", report.id)
        .field("reason", report.reason)
        .field("created_at", report.created_at)
        .field("note", report.note);
    out.field("reporter", [&] { write_mention(out, report.reporter); }).field("user", [&] {
      write_mention(out, report.user);
    });
    std::vector<chat::Message> lines = chat::decode_messages(report.chat);
    // Or an admin could read their own watchers by reporting them.
    if (own_room && chat::is_rated_battle(*own_room))
      std::erase_if(lines, [](const chat::Message& line) { return line.channel == chat::Channel::watchers; });
    out.objects("chat", lines, [&](const chat::Message& line) { write_chat(out, line); });
  });
  write_cursor(out, found.next_cursor);
}

Task<> arrange_table(Call& call, std::vector<std::string> accounts, Terms terms) {
  const rooms::RoomView room =
      co_await call.hall.moderation.open_table(deed_of(call), std::move(accounts), std::move(terms));
  call.hall.courier.send_seats(*room, "table.opened");
  hand_over(call, *room);
}

struct Export {
  std::string game;
  Ms from = 0;
  Ms to = 0;
  std::optional<records::Format> format;  // none for results
  PageRequest page;
};

Task<> export_battles(Call& call, Export asked) {
  call.hall.archiver.read_backlog();
  co_await store::if_possible(call.hall.archiver.flush());
  const auto found = co_await call.hall.database.read(
      [&](store::Sql& sql) { return battles_between(sql, asked.from, asked.to, asked.game, asked.page); });
  const std::string text = co_await call.hall.analyst.run([&] {
    if (!asked.format) return archive::results_csv(found.items, asked.page.cursor.empty());
    std::string games;
    for (const store::BattleRecord& battle : found.items)
      games += archive::download_of(battle, asked.format).text + '\n';
    return games;
  });
  const std::string note = fmt::format("from {} to {}", asked.from, asked.to);
  co_await call.hall.moderation.record(deed_of(call, note), asked.game);
  write_cursor(call.reply.field("text", text), found.next_cursor);
}

Task<> show_audit_log(Call& call, PageRequest page) {
  const auto found = co_await call.hall.database.read([&](store::Sql& sql) { return audit_log(sql, page); });
  JsonWriter& out = call.reply;
  out.objects("entries", found.items, [&](const store::AuditEntry& entry) {
    write_mention_or_null(out, "admin", entry.admin);
    write_mention_or_null(out, "target_user", entry.target_user);
    out.objects("users", entry.users, [&](const store::Mention& user) { write_mention(out, user); });
    out.field("action", entry.action)
        .field("target", entry.target)
        .field("note", entry.note)
        .field("at", entry.created_at);
  });
  write_cursor(out, found.next_cursor);
}

}  // namespace

Task<> admin_mute(Call& call, const Fields& fields) {
  return in_turn([&call, user_id = fields.text("user_id"), duration = read_duration(fields),
                  reason = read_remark(fields, "reason")] {
    return call.hall.moderation.mute(deed_of(call, reason), user_id, duration);
  });
}

Task<> admin_ban(Call& call, const Fields& fields) {
  return in_turn([&call, user_id = fields.text("user_id"), duration = read_duration(fields),
                  reason = read_remark(fields, "reason"), address = fields.flag_or_false("address")] {
    return call.hall.moderation.ban(deed_of(call, reason), user_id, duration, address);
  });
}

Task<> admin_sanctions(Call& call, const Fields& fields) {
  return list_sanctions(call, fields.page());
}

Task<> admin_find_users(Call& call, const Fields& fields) {
  return find_users(call, std::string(text::trim(fields.text("name"))));
}

Task<> admin_guests(Call& call, const Fields& fields) {
  return rule_on_guests(call, read_guest_rights(fields));
}

Task<> admin_abort(Call& call, const Fields& fields) {
  return stop_room(call, fields.text("room_id"), {}, read_remark(fields, "reason"));
}

Task<> admin_tables(Call& call, const Fields& fields) {
  return show_unstarted_tables(call, fields.page());
}

Task<> admin_close_table(Call& call, const Fields& fields) {
  return stop_room(call, fields.text("room_id"), {.closes_table = true}, read_remark(fields, "reason"));
}

Task<> admin_announce(Call& call, const Fields& fields) {
  return announce_to_all(call, chat::checked_text(fields.text("text", net::kMaxMessageBytes)));
}

Task<> admin_reports(Call& call, const Fields& fields) {
  return show_reports(call, fields.flag_or_false("resolved"), fields.page());
}

Task<> admin_resolve(Call& call, const Fields& fields) {
  return in_turn([&call, id = fields.text("report_id"), note = read_remark(fields, "note")] {
    return call.hall.moderation.resolve_report(deed_of(call, note), id);
  });
}

Task<> admin_open_table(Call& call, const Fields& fields) {
  std::vector<std::string> accounts = fields.texts("accounts", 2);
  if (accounts.size() != 2) throw fields.must_be("accounts", "two account names");
  return arrange_table(call, std::move(accounts), read_terms(fields));
}

Task<> admin_export(Call& call, const Fields& fields) {
  Export asked{std::string(read_game(fields).name), fields.integer("from", 0, store::kLastSeq),
               fields.integer("to", 0, store::kLastSeq), std::nullopt, fields.page()};
  if (const std::string format = fields.text("format"); format != "csv") {
    asked.format = records::format_named(format);
    // Pages of JSON could not be joined.
    if (!asked.format || asked.format == records::Format::json || !fits(*asked.format, asked.game)) {
      throw fields.must_be("format", "csv, or a record format of that game other than json");
    }
  }
  return export_battles(call, std::move(asked));
}

Task<> admin_password(Call& call, const Fields& fields) {
  return in_turn([&call, account = fields.text("account"), password = read_new_password(fields)] {
    return call.hall.moderation.reset_password(deed_of(call), account, password);
  });
}

Task<> admin_audit(Call& call, const Fields& fields) {
  return show_audit_log(call, fields.page());
}

}  // namespace qiguan::protocol::requests
