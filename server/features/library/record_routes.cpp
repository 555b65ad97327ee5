#include <limits>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/base/unicode.hpp"
#include "server/features/library/module.hpp"
#include "server/features/library/shapes.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::library {
namespace {

std::optional<std::uint32_t> number_in(const std::string& digits) {
  const std::optional<std::size_t> number = text::whole_number(digits);
  if (!number || *number > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
  return static_cast<std::uint32_t>(*number);
}

struct GetRecord {
  GameId id = 0;
  std::size_t first_node = 0;
};

GetRecord parse_get(const Fields& fields) {
  return {read_record_id(fields), read_number_cursor(fields).value_or(0)};
}

Task<> show_record(Library& library, Caller& caller, const GetRecord& request, JsonWriter& reply) {
  const TreePage page = co_await library.tree(request.id, caller.user().id, request.first_node);
  write_tree_page(reply, page);
}

struct ExportRecord {
  GameId id = 0;
  std::optional<records::Format> format;
  std::size_t first_byte = 0;
};

ExportRecord parse_export(const Fields& fields) {
  return {read_record_id(fields), replays::read_format(fields), read_number_cursor(fields).value_or(0)};
}

Task<> export_record(Library& library, Caller& caller, const ExportRecord& request, JsonWriter& reply) {
  const FilePage page =
      co_await library.file(request.id, caller.user().id, request.format, request.first_byte);
  write_file_page(reply, page);
}

struct SetPrivate {
  GameId id = 0;
  bool is_private = false;
};

SetPrivate parse_privacy(const Fields& fields) {
  return {read_record_id(fields), fields.flag("private")};
}

Task<> change_privacy(Contributions& contributions, Caller& caller, const SetPrivate& request, JsonWriter&) {
  return contributions.set_private(caller.account(), request.id, request.is_private);
}

struct RenameRecord {
  GameId id = 0;
  std::string title;
};

RenameRecord parse_rename(const Fields& fields) {
  return {read_record_id(fields), read_title(fields)};
}

Task<> rename_record(Contributions& contributions, Caller& caller, const RenameRecord& request, JsonWriter&) {
  return contributions.rename(caller.account(), request.id, request.title);
}

Task<> delete_record(Contributions& contributions, Caller& caller, GameId id, JsonWriter&) {
  return contributions.erase(caller.account(), id);
}

Task<> show_usage(Library& library, Caller&, NoFields, JsonWriter& reply) {
  const UsageReport report = co_await library.usage();
  write_library_usage(reply, report);
}

Clearance parse_clearance(const Fields& fields) {
  Clearance clearance{.owner_id = fields.text("user_id"),
                      .only_private = fields.flag_or_false("only_private"),
                      .reason = rpc::read_remark(fields, "reason")};
  if (clearance.owner_id.empty()) throw fields.must_be("user_id", "a user's id");  // not the site's own games
  return clearance;
}

Task<> clear_records(Library& library, Caller& caller, Clearance& clearance, JsonWriter& reply) {
  clearance.admin_id = caller.user().id;
  const std::size_t count = co_await library.clear(clearance);
  reply.field("deleted", count);
}

}  // namespace

GameId read_record_id(const Fields& fields) {
  return number_in(fields.text("record_id")).value_or(0);
}

std::string read_title(const Fields& fields) {
  std::string title(text::trim(fields.text("title", Fields::kAnyLength)));
  const bool is_one_line =
      title.find_first_of("\t\r\n") == std::string::npos && !has_control_character(title);
  if (!is_one_line || count_characters(title) > kMaxListedCharacters)
    throw fields.must_be("title", fmt::format("one line of up to {} characters", kMaxListedCharacters));
  return title;
}

std::optional<std::uint32_t> read_number_cursor(const Fields& fields) {
  const std::string cursor = fields.page().cursor;
  if (cursor.empty()) return std::nullopt;
  if (const auto number = number_in(cursor)) return number;
  throw fields.must_be("cursor", "that of an earlier reply");
}

void Module::install_record_routes(Registry& registry) {
  registry.route({"library.get", Access::user, Order::concurrent}, parse_get, show_record, library_);
  registry.route({"library.export", Access::user, Order::concurrent}, parse_export, export_record, library_);
  registry.route({"library.set_private", Access::user}, parse_privacy, change_privacy, contributions_);
  registry.route({"library.rename", Access::user}, parse_rename, rename_record, contributions_);
  registry.route({"library.delete", Access::user}, read_record_id, delete_record, contributions_);
  registry.route({"admin.library", Access::admin, Order::concurrent}, rpc::no_fields, show_usage, library_);
  registry.route({"admin.clear_library", Access::admin}, parse_clearance, clear_records, library_);
}

}  // namespace qiguan::library
