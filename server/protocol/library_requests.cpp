#include <limits>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/archive/download.hpp"
#include "server/library/library.hpp"
#include "server/protocol/game_fields.hpp"
#include "server/protocol/library_shapes.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

constexpr std::size_t kAsMuchAsAFrameHolds = std::string::npos;

std::optional<std::uint32_t> library_number_in(const std::string& digits) {
  const std::optional<std::size_t> number = text::whole_number(digits);
  if (!number || *number > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
  return static_cast<std::uint32_t>(*number);
}

std::optional<std::uint32_t> read_library_cursor(const Fields& fields) {
  const std::string cursor = fields.page().cursor;
  if (cursor.empty()) return std::nullopt;
  if (const auto number = library_number_in(cursor)) return number;
  throw fields.must_be("cursor", "that of an earlier reply");
}

// From `game`, `fen?` and `moves?`.
records::Board read_library_position(const Fields& fields) {
  constexpr std::size_t kLongestFen = 512;
  const game::Kind& kind = read_game(fields);
  std::optional<records::Board> board;
  try {
    board.emplace(kind.name, fields.has("fen") ? fields.text("fen", kLongestFen) : "");
  } catch (const game::BadPosition& bad) {
    throw Refusal(Code::bad_request, bad.what(), bad.detail());
  }
  if (!fields.has("moves")) return *board;
  std::size_t count = 0;
  for (const std::string& move : fields.texts("moves", library::kMaxMainLinePlies)) {
    ++count;
    if (!board->allows(move))
      throw Refusal(Code::bad_request, fmt::format("Move {} can't be played there.", count), "bad_move");
    board->play(move);
  }
  return *board;
}

library::Query read_library_query(const Fields& fields, bool by_position) {
  constexpr std::size_t kLongestPart = 4 * library::kMaxListedCharacters;
  library::Query query{.only_own = fields.flag_or_false("mine")};
  if (fields.has("game")) query.game = read_game(fields).name;
  if (fields.has("player")) query.player = fields.text("player", kLongestPart);
  if (fields.has("event")) query.event = fields.text("event", kLongestPart);
  if (by_position) query.position = read_library_position(fields);
  return query;
}

Task<library::Contributor> contributor_of(Call& call, bool is_private) {
  library::Contributor by{call.user().id, is_private, library::kGuestQuota};
  if (call.user().guest) co_return by;
  const bool admin = co_await is_admin(call);
  by.quota = admin ? library::kLibraryQuota : library::kAccountQuota;
  co_return by;
}

Task<> import_records(Call& call, std::string_view bytes, bool is_private) {
  const library::Contributor by = co_await contributor_of(call, is_private);
  const library::ImportReport report = co_await call.hall.library.import_file(by, bytes);
  write_import_report(call.reply, report);
}

Task<> import_pasted(Call& call, std::string text, bool is_private) {
  co_await import_records(call, text, is_private);
}

Task<> begin_upload(Call& call, std::size_t size) {
  call.reply.field("upload_id", call.hall.library.uploads().begin(call.user().id, size));
  call.reply.field("chunk_bytes", call.hall.site.limits.chunk_bytes);
  co_return;
}

Task<> append_to_upload(Call& call, std::string upload_id, std::size_t offset, std::string bytes) {
  call.reply.field("received", call.hall.library.uploads().append(call.user().id, upload_id, offset, bytes));
  co_return;
}

Task<> import_uploaded(Call& call, std::string upload_id, bool is_private) {
  call.hall.library.check_not_importing(call.user().id);  // while a refusal still leaves the upload
  const auto bytes = call.hall.library.uploads().take(call.user().id, upload_id);
  co_await import_records(call, *bytes, is_private);
}

Task<> save_to_library(Call& call, std::string battle_id, std::optional<bool> is_private) {
  const archive::Viewer viewer{call.user().id};
  library::Contributor by = co_await contributor_of(call, false);
  const store::BattleRecord battle = co_await call.hall.replays.get(std::move(battle_id), viewer);
  if (battle.head.players[0].id != by.user_id && battle.head.players[1].id != by.user_id)
    throw Refusal(Code::forbidden, "Only its players may save a battle to the library.");
  if (battle.snapshots.empty()) throw Refusal(Code::wrong_state, "That battle has no moves.", "no_moves");
  by.is_private = is_private.value_or(battle.head.terms.is_private);
  const records::Record record = archive::game_tree_of(battle);
  const library::Addition addition = co_await call.hall.library.add(by, record);
  call.reply.field("record_id", std::to_string(addition.id));
  call.reply.field("duplicate", addition.fate == library::Addition::Fate::duplicate);
}

Task<> change_record_privacy(Call& call, library::GameId id, bool is_private) {
  co_await call.hall.library.set_private(id, call.user().id, is_private);
}

Task<> delete_record(Call& call, library::GameId id) {
  const bool admin = co_await is_admin(call);
  co_await call.hall.library.erase(id, call.user().id, admin);
}

Task<> show_record(Call& call, library::GameId id, std::size_t first_node) {
  const library::TreePage page = co_await call.hall.library.tree(id, call.user().id, first_node);
  write_tree_page(call.reply, page);
}

Task<> export_record(Call& call, library::GameId id, std::optional<records::Format> format,
                     std::size_t first_byte) {
  const library::FilePage page = co_await call.hall.library.file(id, call.user().id, format, first_byte);
  write_file_page(call.reply, page);
}

Task<> search_records(Call& call, library::Query query, std::optional<library::GameId> before,
                      std::size_t limit) {
  query.viewer_id = call.user().id;
  const library::Hits hits = co_await call.hall.library.search(query, before, limit);
  write_hits(call.reply, hits);
}

Task<> score_moves(Call& call, library::Query query) {
  query.viewer_id = call.user().id;
  const library::Statistics statistics = co_await call.hall.library.statistics(query);
  write_statistics(call.reply, query.position.value(), statistics);
}

}  // namespace

Task<> library_paste(Call& call, const Fields& fields) {
  return import_pasted(call, fields.text("text", kAsMuchAsAFrameHolds), fields.flag_or_false("private"));
}

Task<> library_upload(Call& call, const Fields& fields) {
  return begin_upload(call, fields.integer("size", 1, call.hall.site.limits.upload_bytes));
}

Task<> library_chunk(Call& call, const Fields& fields) {
  auto bytes = library::bytes_of_base64(fields.text("data", kAsMuchAsAFrameHolds));
  if (!bytes || bytes->empty() || bytes->size() > library::kMaxChunkBytes)
    throw fields.must_be("data", fmt::format("1 to {} bytes in base64", library::kMaxChunkBytes));
  return append_to_upload(call, fields.text("upload_id"),
                          fields.integer("offset", 0, call.hall.site.limits.upload_bytes), std::move(*bytes));
}

Task<> library_import(Call& call, const Fields& fields) {
  return import_uploaded(call, fields.text("upload_id"), fields.flag_or_false("private"));
}

Task<> library_save(Call& call, const Fields& fields) {
  return save_to_library(call, fields.text("battle_id"),
                         fields.has("private") ? std::optional(fields.flag("private")) : std::nullopt);
}

Task<> library_set_private(Call& call, const Fields& fields) {
  return change_record_privacy(call, read_record_id(fields), fields.flag("private"));
}

Task<> library_delete(Call& call, const Fields& fields) {
  return delete_record(call, read_record_id(fields));
}

Task<> library_get(Call& call, const Fields& fields) {
  return show_record(call, read_record_id(fields), read_library_cursor(fields).value_or(0));
}

Task<> library_export(Call& call, const Fields& fields) {
  return export_record(
      call, read_record_id(fields),
      fields.has("format") ? std::optional(archive::format_named(fields.text("format"))) : std::nullopt,
      read_library_cursor(fields).value_or(0));
}

Task<> library_search(Call& call, const Fields& fields) {
  return search_records(call, read_library_query(fields, fields.has("fen") || fields.has("moves")),
                        read_library_cursor(fields), fields.page().limit);
}

Task<> library_moves(Call& call, const Fields& fields) {
  return score_moves(call, read_library_query(fields, true));
}

// No game has the id 0.
library::GameId read_record_id(const Fields& fields) {
  return library_number_in(fields.text("record_id")).value_or(0);
}

}  // namespace qiguan::protocol::requests
