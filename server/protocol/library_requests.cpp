#include "server/protocol/library_requests.hpp"

#include <limits>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/archive/download.hpp"
#include "server/base/bot.hpp"
#include "server/base/unicode.hpp"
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

// The moves of a query's position are played later, off the loop.
struct LibraryQuestion {
  library::Query query;
  std::vector<std::string> moves;
};

records::Board read_library_start(const Fields& fields) {
  constexpr std::size_t kLongestFen = 512;
  try {
    return {read_game(fields).name, fields.has("fen") ? fields.text("fen", kLongestFen) : ""};
  } catch (const game::BadPosition& bad) {
    throw Refusal(Code::bad_request, bad.what(), bad.detail());
  }
}

LibraryQuestion read_library_question(const Fields& fields, bool by_position) {
  constexpr std::size_t kLongestPart = 4 * library::kMaxListedCharacters;
  library::Query query{.only_own = fields.flag_or_false("mine")};
  if (fields.has("game")) query.game = read_game(fields).name;
  if (fields.has("player")) query.player = fields.text("player", kLongestPart);
  if (fields.has("event")) query.event = fields.text("event", kLongestPart);
  if (by_position) query.position = read_library_start(fields);
  if (!fields.has("moves")) return {std::move(query)};
  return {std::move(query), fields.texts("moves", library::kMaxMainLinePlies)};
}

void play_library_moves(records::Board& board, const std::vector<std::string>& moves) {
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (!board.allows(moves[at]))
      throw Refusal(Code::bad_request, fmt::format("Move {} can't be played there.", at + 1), "bad_move");
    board.play(moves[at]);
  }
}

Task<library::Query> library_query_of(Call& call, LibraryQuestion question) {
  question.query.viewer_id = call.user().id;
  if (!question.moves.empty())
    co_await call.hall.analyst.run(
        [&] { play_library_moves(question.query.position.value(), question.moves); });
  co_return std::move(question.query);
}

std::string read_record_title(const Fields& fields) {
  std::string title(text::trim(fields.text("title", kAsMuchAsAFrameHolds)));
  const bool is_one_line =
      title.find_first_of("\t\r\n") == std::string::npos && !has_control_character(title);
  if (!is_one_line || count_characters(title) > library::kMaxListedCharacters)
    throw fields.must_be("title",
                         fmt::format("one line of up to {} characters", library::kMaxListedCharacters));
  return title;
}

bool may_publish_records(const Call& call) {
  return call.visitor->account.muted_until <= call.hall.clock.wall_ms();
}

void check_record_audience(const Call& call, bool is_private) {
  if (!is_private && !may_publish_records(call)) throw library::may_not_publish();
}

Task<library::Contributor> contributor_of(Call& call, bool is_private) {
  library::Contributor by{call.user().id, is_private, library::kGuestQuota};
  if (call.user().guest) co_return by;
  const bool admin = co_await is_admin(call);
  by.quota = admin ? library::kLibraryQuota : library::kAccountQuota;
  co_return by;
}

Task<> import_records(Call& call, std::string_view bytes, std::string filename, bool is_private) {
  const library::Contributor by = co_await contributor_of(call, is_private);
  const library::ImportReport report = co_await call.hall.library.import_file(by, bytes, std::move(filename));
  write_import_report(call.reply, report);
}

Task<> import_pasted(Call& call, std::string text, bool is_private) {
  check_record_audience(call, is_private);
  co_await import_records(call, text, "", is_private);
}

Task<> begin_upload(Call& call, std::size_t size) {
  const library::UploadSizes sizes{call.hall.site.limits.upload_bytes, call.hall.site.limits.chunk_bytes};
  call.reply.field("upload_id", call.hall.library.uploads().begin(call.user().id, size, sizes));
  call.reply.field("chunk_bytes", sizes.chunk);
  co_return;
}

Task<> append_to_upload(Call& call, std::string upload_id, std::size_t offset, std::string bytes) {
  call.reply.field("received", call.hall.library.uploads().append(call.user().id, upload_id, offset, bytes));
  co_return;
}

Task<> import_uploaded(Call& call, std::string upload_id, std::string filename, bool is_private) {
  // While a refusal still leaves the upload.
  check_record_audience(call, is_private);
  call.hall.library.check_not_importing(call.user().id);
  const auto bytes = call.hall.library.uploads().take(call.user().id, upload_id);
  co_await import_records(call, *bytes, std::move(filename), is_private);
}

Task<> save_to_library(Call& call, std::string battle_id, std::optional<bool> is_private) {
  const archive::Viewer viewer{call.user().id};
  library::Contributor by = co_await contributor_of(call, false);
  const store::BattleRecord battle = co_await call.hall.replays.get(std::move(battle_id), viewer);
  if (battle.head.players[0].id != by.user_id && battle.head.players[1].id != by.user_id)
    throw Refusal(Code::forbidden, "Only its players may save a battle to the library.");
  if (battle.snapshots.empty()) throw Refusal(Code::wrong_state, "That battle has no moves.", "no_moves");
  by.is_private = is_private.value_or(battle.head.terms.is_private);
  check_record_audience(call, by.is_private);
  library::SavedBattle saved{.battle_id = battle.head.id, .privacy_chosen = is_private.has_value()};
  const int opponent_seat = battle.head.players[0].id == by.user_id ? 1 : 0;
  if (battle.head.terms.is_private && !is_bot(battle.head.players[opponent_seat]))
    saved.private_seat = opponent_seat;
  const records::Record record = archive::game_tree_of(battle);
  const library::Addition addition = co_await call.hall.library.save(by, record, saved);
  call.reply.field("record_id", std::to_string(addition.id));
  call.reply.field("duplicate", addition.fate == library::Addition::Fate::duplicate);
}

Task<> change_record_privacy(Call& call, library::GameId id, bool is_private) {
  check_record_audience(call, is_private);
  co_await call.hall.library.set_private(id, call.user().id, is_private);
}

Task<> rename_record(Call& call, library::GameId id, std::string title) {
  co_await call.hall.library.rename(id, call.user().id, std::move(title), may_publish_records(call));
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

Task<> search_records(Call& call, LibraryQuestion question, std::optional<library::GameId> before,
                      std::size_t limit) {
  const library::Query query = co_await library_query_of(call, std::move(question));
  const library::Hits hits = co_await call.hall.library.search(query, before, limit);
  write_hits(call.reply, hits);
}

Task<> score_moves(Call& call, LibraryQuestion question) {
  const library::Query query = co_await library_query_of(call, std::move(question));
  const library::Statistics statistics = co_await call.hall.library.statistics(query);
  write_statistics(call.reply, query.position.value(), statistics);
}

Task<> show_library_usage(Call& call) {
  const library::UsageReport report = co_await call.hall.library.usage();
  write_library_usage(call.reply, report);
}

Task<> clear_records(Call& call, library::Clearance clearance) {
  clearance.admin_id = call.user().id;
  const std::size_t count = co_await call.hall.library.clear(clearance);
  call.reply.field("deleted", count);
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
  constexpr std::size_t kLongestFilename = 1024;
  return import_uploaded(call, fields.text("upload_id"),
                         fields.has("filename") ? fields.text("filename", kLongestFilename) : "",
                         fields.flag_or_false("private"));
}

Task<> library_save(Call& call, const Fields& fields) {
  return save_to_library(call, fields.text("battle_id"),
                         fields.has("private") ? std::optional(fields.flag("private")) : std::nullopt);
}

Task<> library_set_private(Call& call, const Fields& fields) {
  return change_record_privacy(call, read_record_id(fields), fields.flag("private"));
}

Task<> library_rename(Call& call, const Fields& fields) {
  return rename_record(call, read_record_id(fields), read_record_title(fields));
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
  return search_records(call, read_library_question(fields, fields.has("fen") || fields.has("moves")),
                        read_library_cursor(fields), fields.page().limit);
}

Task<> library_moves(Call& call, const Fields& fields) {
  return score_moves(call, read_library_question(fields, true));
}

Task<> admin_library(Call& call, const Fields&) {
  return show_library_usage(call);
}

Task<> admin_clear_library(Call& call, const Fields& fields) {
  library::Clearance clearance{.owner_id = fields.text("user_id"),
                               .only_private = fields.flag_or_false("only_private"),
                               .reason = read_remark(fields, "reason")};
  if (clearance.owner_id.empty()) throw fields.must_be("user_id", "a user's id");  // not the site's own games
  return clear_records(call, std::move(clearance));
}

// No game has the id 0.
library::GameId read_record_id(const Fields& fields) {
  return library_number_in(fields.text("record_id")).value_or(0);
}

}  // namespace qiguan::protocol::requests
