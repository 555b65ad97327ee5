#include "server/features/library/shapes.hpp"

#include <array>

#include "server/base/unicode.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::library {
namespace {

void write_record_summary(rpc::JsonWriter& out, const Summary& summary) {
  out.field("id", std::to_string(summary.id)).field("game", summary.game).field("players", summary.players);
  out.field("title", summary.title).field("event", summary.event).field("date", summary.date);
  out.field("result", name_of(summary.result)).field("plies", summary.plies);
  out.field("owner_id", summary.owner_id.empty() ? std::nullopt : std::optional(summary.owner_id));
  out.field("private", summary.is_private).field("added_at", summary.added_at);
  if (summary.hidden_seat) out.field("hidden_seat", *summary.hidden_seat);
}

void write_library_score(rpc::JsonWriter& out, const Score& score) {
  out.field("games", score.games).field("wins", std::array{score.first_wins, score.second_wins});
  out.field("draws", score.draws);
}

void write_import_problems(rpc::JsonWriter& out, std::string_view name,
                           const std::vector<Problem>& problems) {
  // A report must fit in a connection's queue, however long an archive's names are.
  constexpr std::size_t kLongestText = 200;
  out.objects(name, problems, [&](const Problem& problem) {
    out.field("game", problem.game).field("detail", problem.detail);
    out.field("message", first_characters(problem.message, 2 * kLongestText));
    if (!problem.entry.empty()) out.field("entry", first_characters(problem.entry, kLongestText));
    if (problem.line > 0) out.field("line", problem.line);
    if (problem.ply > 0) out.field("ply", problem.ply);
    if (!problem.text.empty()) out.field("text", problem.text);
  });
}

void write_holding(rpc::JsonWriter& out, const Holding& holding) {
  out.field("games", holding.all.games).field("bytes", holding.all.bytes);
  out.field("private_games", holding.in_private.games).field("private_bytes", holding.in_private.bytes);
}

}  // namespace

void write_record_tags(rpc::JsonWriter& out, std::string_view name, const std::vector<records::Tag>& tags) {
  out.objects(name, tags,
              [&](const records::Tag& tag) { out.field("name", tag.name).field("value", tag.value); });
}

void write_record_node(rpc::JsonWriter& out, const Node& node) {
  out.field("id", node.id).field("parent", node.parent);
  if (node.parent) out.field("move", node.move).field("notation", node.notation).field("wxf", node.wxf);
  if (node.check) out.field("check", true);
  out.field("fen", node.fen);
  if (!node.comment.empty()) out.field("comment", node.comment);
  if (!node.marks.empty()) write_record_tags(out, "marks", node.marks);
}

void write_import_report(rpc::JsonWriter& out, const ImportReport& report) {
  out.field("imported", report.totals.imported).field("duplicates", report.totals.duplicates);
  out.field("failed", report.totals.failed);
  out.field("record_ids", report.ids | std::views::transform([](GameId id) { return std::to_string(id); }));
  write_import_problems(out, "failures", report.failures);
  write_import_problems(out.field("warned", report.totals.warnings), "warnings", report.warnings);
}

void write_tree_page(rpc::JsonWriter& out, const TreePage& page) {
  out.field("record", [&] {
    write_record_summary(out, page.summary);
    write_record_tags(out, "tags", page.tags);
  });
  out.objects("nodes", page.nodes, [&](const Node& node) { write_record_node(out, node); });
  rpc::write_cursor(out, page.next ? std::to_string(*page.next) : "");
}

void write_file_page(rpc::JsonWriter& out, const FilePage& page) {
  out.field("filename", page.filename).field("media_type", page.media_type).field("text", page.text);
  rpc::write_cursor(out, page.next ? std::to_string(*page.next) : "");
}

void write_hits(rpc::JsonWriter& out, const Hits& hits) {
  out.objects("records", hits.page, [&](const Hit& hit) {
    write_record_summary(out, hit.summary);
    if (hit.ply) out.field("ply", *hit.ply);
  });
  out.field("total", hits.total);
  rpc::write_cursor(out, hits.has_more ? std::to_string(hits.page.back().summary.id) : "");
}

void write_statistics(rpc::JsonWriter& out, const records::Board& position, const Statistics& statistics) {
  out.field("fen", position.fen()).field("turn", position.turn());
  write_library_score(out, statistics.score);
  out.objects("moves", statistics.moves, [&](const MoveScore& played) {
    out.field("move", played.move).field("notation", position.notation(played.move));
    out.field("wxf", position.wxf(played.move));
    write_library_score(out, played.score);
  });
}

void write_library_usage(rpc::JsonWriter& out, const UsageReport& report) {
  write_holding(out, report.usage.total);
  out.field("max_games", kLibraryQuota.games).field("max_bytes", kLibraryQuota.bytes);
  out.objects("owners", report.usage.owners, [&](const Holding& holding) {
    out.field("user", [&] { rpc::write_user(out, report.owners.at(holding.owner_id)); });
    write_holding(out, holding);
  });
}

}  // namespace qiguan::library
